import type { RouteScan } from '../../scan/js/framework.js';
import type { Note } from '../../scan/js/routes/notes.js';
import type { Found, RouteSource } from '../../scan/js/routes/source.js';
import { choicesOf, DELEGATE, entriesIn, isComplete, isMadeBy, setting, textOf } from '../../scan/js/routes/source.js';
import { stringOf, truthOf } from '../../scan/js/values.js';

const WITH_MODEL = ['LlmAgent', 'Agent'];
/** These run their sub-agents by rote, so they only receive. */
const WORKFLOWS = ['SequentialAgent', 'ParallelAgent', 'LoopAgent', 'BaseAgent'];

const nameOf = ({ args: [options] }: Note): string | undefined => textOf(options, 'name');

function historyOf(receiver: Note | undefined): Found['history'] {
  if (!receiver || !WITH_MODEL.includes(receiver.name)) return undefined;
  const [options] = receiver.args;
  if (!setting(options, 'includeContents')) return isComplete(options) ? 'all' : undefined;
  const included = textOf(options, 'includeContents');
  return included === 'none' ? 'none' : included === 'default' ? 'all' : undefined;
}

function transfer(from: Note, to: Note, node: Found['node']): Found {
  return { from: nameOf(from), to: nameOf(to), node, tool: 'transfer_to_agent', history: historyOf(to) };
}

function allows({ name, args: [options] }: Note, ban: string): boolean {
  const banned = setting(options, ban);
  return WITH_MODEL.includes(name) && (banned ? truthOf(banned.value) === false : isComplete(options));
}

/** A sub-agent may also transfer to its parent and to its peers, unless it says not. */
function inFamily(source: RouteSource, parent: Note): Found[] {
  const children = entriesIn(setting(parent.args[0], 'subAgents')).flatMap(({ value, node }) =>
    source.made(value).map((child) => ({ child, node })),
  );
  const onward = children.flatMap(({ child, node }) => {
    const peers = allows(child, 'disallowTransferToPeers') ? children.map((peer) => peer.child) : [];
    const targets = [...(allows(child, 'disallowTransferToParent') ? [parent] : []), ...peers];
    return targets.filter((target) => target !== child).map((target) => transfer(child, target, node));
  });
  return [...children.map(({ child, node }) => transfer(parent, child, node)), ...onward];
}

function read(source: RouteSource): Found[] {
  const agents = source.named(...WITH_MODEL);
  const byTools = agents.flatMap((agent) => {
    const from = nameOf(agent);
    const transfers = source.inTools(agent, 'transferToAgent').flatMap(({ note: { args, node }, tool }) =>
      choicesOf(args[0])
        .map(stringOf)
        .map((to): Found => ({ from, to, node, tool, history: historyOf(agents.find((one) => nameOf(one) === to)) })),
    );
    const delegates = entriesIn(setting(agent.args[0], 'tools')).flatMap(({ value, node }) =>
      source
        .made(isMadeBy(value, 'AgentTool') ? setting(value.madeFrom[0], 'agent')?.value : undefined)
        .map(nameOf)
        .map((to): Found => ({ from, to, node, tool: to, history: 'none', ...DELEGATE })),
    );
    return [...transfers, ...delegates];
  });
  // A parent is made after its sub-agents, and its routes belong before theirs.
  return [...agents.toReversed().flatMap((agent) => inFamily(source, agent)), ...byTools];
}

export const routes: RouteScan = {
  makers: [...WITH_MODEL, ...WORKFLOWS, 'AgentTool'],
  members: ['transferToAgent'],
  read,
};
