import { listOf } from '../../json/lists.js';
import type { Host, LiveTool, RunFramework, ToolContext } from '../../model/framework.js';
import { jsonSchemaOf, parseArguments } from '../shared/schema.js';
import { mappedHandlers, toolFunctions, toolObjects, type Handled } from './handlers.js';
import { fillSignature, listedIn, type Handler, type Listed } from './home-made.js';

function isSet({ state }: ToolContext, key: string): boolean {
  const nested = (): unknown => key.split('.').reduce<unknown>((owner, part) => Object(owner)[part], state);
  const value = state[key] ?? nested();
  return Array.isArray(value) ? value.length > 0 : Boolean(value) || value === 0;
}

/** `agent.dispatch`, unless that is a map of handlers. */
function dispatcherOf(host: Host): Handler | undefined {
  const named = host.agent.dispatch && host.named('dispatch');
  return typeof named === 'function' ? (named as Handler) : undefined;
}

function toLiveTool({ name, parameters, handler, ...tool }: Handled, host: Host): LiveTool {
  const requires = listOf(tool.requires);
  const { agent, context } = host;
  const argumentsOf = (args: unknown): unknown[] => {
    if (agent.signature) return fillSignature(agent.signature, name, args, host);
    return dispatcherOf(host) ? [name, args, context] : [args, context];
  };
  return {
    name,
    requires,
    schema: () => jsonSchemaOf(parameters),
    isOpen: () => requires.every((key) => isSet(context, key)),
    parse: (args) => parseArguments(parameters, args),
    call: async (args) => handler(...argumentsOf(args)),
  };
}

function unlisted(name: string, host: Host): LiveTool | undefined {
  const handler = dispatcherOf(host);
  return handler && toLiveTool({ name, handler }, host);
}

/** What `agent.tools` names or gives. */
function toolList(host: Host): unknown {
  const list = host.agent.tools && host.named('tools');
  return typeof list === 'function' ? list() : list;
}

async function handledTools(exported: unknown, host: Host): Promise<Handled[]> {
  const { dispatch, signature } = host.agent;
  const list = await toolList(host);
  const listed = host.agent.tools ? listedIn(list) : undefined;
  const handler = dispatcherOf(host);
  if (handler) return (listed ?? host.called.map((name) => ({ name }))).map((tool) => ({ ...tool, handler }));
  if (dispatch) return withHandlers(listed, mappedHandlers(host.named('dispatch') as object));
  const objects = toolObjects(exported, Boolean(listed ?? signature));
  if (!listed) {
    // With no list, only a journey can tell a tool from any other function.
    const isTool = ({ name }: Handled): boolean =>
      host.called.includes(name) && !objects.some((tool) => tool.name === name);
    return [...objects, ...(signature ? toolFunctions(exported).filter(isTool) : [])];
  }
  return withHandlers(listed, [...toolObjects(list, true), ...objects, ...toolFunctions(exported)]);
}

function withHandlers(listed: Listed[] | undefined, handlers: Handled[]): Handled[] {
  if (!listed) return handlers;
  return listed.map((tool) => ({
    ...tool,
    handler: handlers.find(({ name }) => name === tool.name)?.handler ?? (() => `No handler found for ${tool.name}`),
  }));
}

/** Only the contract can say in which order a home-made handler takes its arguments. */
function fixForNone(exported: unknown): string | undefined {
  const names = toolObjects(exported, true).flatMap(({ name, parameters }) => (parameters ? name : []));
  if (names.length === 0) return undefined;
  return `It has tools with no execute, such as ${names[0]}. Say what their handlers take in agent.signature: ['$args', '$context'] for (args, context), or ['$state', '$args'] for (session, args). If the model sees only some, name their list in agent.tools.`;
}

const plain: RunFramework = {
  tools: async (exported, host) => (await handledTools(exported, host)).map((tool) => toLiveTool(tool, host)),
  fixForNone,
  unlisted,
};

export default plain;
