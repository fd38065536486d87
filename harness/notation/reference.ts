import type { AgentSource } from '../model/contract.js';

/** Something in the agent's code, written `module#name.member`. */
export interface Reference {
  module: string;
  name: string;
  members: string[];
}

/** With no module, it is in the agent's own. */
export function parseReference(text: string, agent: AgentSource): Reference {
  const at = text.lastIndexOf('#');
  const [name = '', ...members] = text.slice(at + 1).split('.');
  return { module: at < 0 ? (agent.module ?? '') : text.slice(0, at), name, members };
}

export function referencesOf(agent: AgentSource): Reference[] {
  return [agent.dispatch, agent.tools, agent.store].flatMap((text) => (text ? [parseReference(text, agent)] : []));
}

/** The entries of `agent.handlers`, each written `module#label`. With no module, it is in the agent's own. */
export function handlersOf({
  handlers = {},
  module = '',
}: AgentSource): { tool: string; module: string; label: string }[] {
  return Object.entries(handlers).map(([tool, text]) => {
    const [, own, label = text] = /^([^#]+\.[cm]?[jt]sx?)#(.*)$/.exec(text) ?? [];
    return { tool, module: own ?? module, label };
  });
}
