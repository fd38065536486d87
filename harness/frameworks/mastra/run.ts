import type { Host, LiveTool, RunFramework, ToolContext } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { addRequest } from '../ai-sdk/request.js';
import { describing, isHosted } from '../ai-sdk/sdk.js';
import { loading as aiSdkLoading } from '../ai-sdk/watch.js';
import { findExported } from '../shared/exports.js';
import { exportedTools, growing, type Offer } from '../shared/names.js';
import { everOffered, unread, type State } from '../shared/suppose.js';
import { callTool, type Caller } from './call.js';
import { keptIn, versionOf } from './context.js';
import { Conversation, TAKE_OVER, type Owner } from './conversation.js';
import { Delegations } from './delegation.js';
import { Receivers } from './receiver.js';
import { isAgent, isMastra, isRequestContext, isTool } from './sdk.js';
import type { Agent, Mastra, Options, RequestContext, Tool } from './sdk.js';
import { standInFor } from './services.js';
import { choosersOf, loading, settingsOf, watch } from './watch.js';

const PROMPT = { type: 'object', properties: { prompt: { type: 'string' } }, required: ['prompt'] };

/** A tool, or the sub-agent that it delegates to. */
type Entry = Tool & { delegate?: Agent };

/** A key as the model sees it. */
const toName = (key: string): string =>
  key
    .replace(/[^\w-]/g, '_')
    .replace(/^(?![a-zA-Z_])/, '_')
    .slice(0, 63);

const identityOf = (tool: Entry): unknown => tool.delegate ?? tool.execute ?? tool;

/** What the agent has for a request, and the options that go with it. Any part may be a function of the context. */
async function resolve(
  agent: Agent,
  given: Options,
  requestContext: RequestContext,
): Promise<[Options, Map<string, Entry>]> {
  const request = { requestContext, runtimeContext: requestContext };
  const options = { ...(await agent.getDefaultOptions?.(request)), ...given };
  const own = await (agent.listTools ?? agent.getTools)?.call(agent, request);
  const all = Object.assign({}, own, ...Object.values(options.toolsets ?? {}), options.clientTools) as Record<
    string,
    Entry
  >;
  for (const [key, delegate] of Object.entries((await agent.listAgents?.(request)) ?? {}))
    all[`agent-${key}`] = { inputSchema: PROMPT, delegate };
  const usable = Object.entries(all).filter(([, tool]) => tool && !isHosted(tool));
  return [options, new Map(usable.map(([key, tool]) => [toName(key), tool]))];
}

async function take(name: string, tool: Entry, args: JsonObject, caller: Caller, owner: Owner): Promise<unknown> {
  const { conversation } = caller;
  if (!tool.delegate)
    return conversation.log(name, args, owner, (readers) => callTool(name, tool, args, { ...caller, readers }));
  const result = await callTool(name, tool, args, caller);
  conversation.assign(tool.delegate, args.prompt);
  if (conversation instanceof Receivers)
    await conversation.delegate(name, { prompt: TAKE_OVER, ...args }, tool.delegate, caller);
  return result;
}

/** The options with which the app called an agent. */
const optionsOf = (agent: Agent): Options => loading.calls.find((call) => call.agent === agent)?.options ?? {};

/** Default options that are a function may hold a filter, and to call it would count as the tool's reads. */
function mayFilter(agent: Agent): boolean {
  const defaults = settingsOf.get(agent)?.defaultOptions as Options | (() => unknown) | undefined;
  return typeof defaults === 'function' || !!{ ...defaults, ...optionsOf(agent) }.delegation?.messageFilter;
}

function ownerOf(agent: Agent, delegations: Delegations): Owner {
  const parent = delegations.parentOf(agent);
  if (!parent) return { agent };
  return { agent, isDelegate: true, isFiltered: mayFilter(parent) || ownerOf(parent, delegations).isFiltered };
}

async function fromAgent(
  name: string,
  first: Entry,
  agent: Agent,
  caller: Caller,
  delegations: Delegations,
): Promise<LiveTool> {
  const now = (): ReturnType<typeof resolve> => resolve(agent, caller.options, caller.requestContext);
  return {
    name,
    schema: await describing(first),
    async isOpen() {
      const [{ activeTools }, tools] = await now();
      return tools.has(name) && (activeTools?.includes(name) ?? true);
    },
    call: (args) =>
      delegations.within(agent, async () => {
        const [options, tools] = await now();
        return take(name, tools.get(name) ?? first, args, { ...caller, agent, options }, ownerOf(agent, delegations));
      }),
  };
}

/** The tools of each agent that is exported, registered, called or built, and of its sub-agents. */
async function tools(exported: unknown, host: Host): Promise<LiveTool[]> {
  const isHolder = (value: object): boolean => isAgent(value) || isMastra(value) || isRequestContext(value);
  const found = findExported<object>(exported, (value) => isHolder(value) || isTool(value)).map(([, value]) => value);
  const loose = exportedTools<Tool>(exported, isTool, isHolder);
  await loading.end(found.length > 0);
  aiSdkLoading.isUnderWay = false;
  const { RequestContext, isEarly } = await versionOf(host);
  const conversation = host.wantsReceiver ? new Receivers(host, RequestContext) : new Conversation(host);
  host.onStep((step, proceed) => {
    conversation.take(step);
    proceed();
  });
  const { state } = host.context;
  const { calls, built } = loading;
  const given = calls.flatMap(({ options }) => options.requestContext ?? options.runtimeContext ?? []);
  const contexts = [...given, ...found.filter(isRequestContext), new RequestContext()].map((one) => keptIn(state, one));
  const mastra = found.find(isMastra);
  const registered = (one: Mastra): Agent[] => Object.values((one.listAgents ?? one.getAgents)?.call(one) ?? {});
  const meant = [
    ...found.filter(isAgent),
    ...found.filter(isMastra).flatMap(registered),
    ...calls.map(({ agent }) => agent),
  ];
  const base: Caller = {
    host,
    conversation,
    isEarly,
    requestContext: contexts[0]!,
    mastra,
    options: {},
    suspended: new Map(),
  };
  const listFor =
    (agent: Agent) =>
    async (values: State): Promise<[string, Entry][]> => [
      ...(await resolve(agent, optionsOf(agent), keptIn(values, new RequestContext())))[1],
    ];
  const offered = new Map<Agent, Map<string, Entry>>();
  const delegations = new Delegations(host, isEarly);
  const agents = new Set(meant.length > 0 ? meant : built);
  for (const agent of agents) {
    const entries = await everOffered(listFor(agent), state, choosersOf(agent));
    const isLoose = (tool: Entry): boolean => loose.some(([, other]) => identityOf(other) === identityOf(tool));
    if (meant.length === 0 && loose.length > 0 && ![...entries.values()].some(isLoose)) continue;
    offered.set(agent, entries);
    for (const { delegate } of entries.values()) if (delegate) agents.add(delegate);
  }
  const offers: Offer[] = [];
  const offer = async (agent: Agent, entries: Map<string, Entry>): Promise<void> => {
    const caller = { ...base, options: optionsOf(agent) };
    for (const [name, tool] of entries) {
      const live = await fromAgent(name, tool, agent, caller, delegations);
      offers.push({ agent: agent.id ?? agent.name, identity: identityOf(tool), tool: live });
    }
  };
  for (const agent of delegations.arrange(offered)) await offer(agent, offered.get(agent)!);
  for (const [key, tool] of loose) {
    if (isHosted(tool) || offers.some(({ identity }) => identity === identityOf(tool))) continue;
    const name = toName(key);
    const call: LiveTool['call'] = (args) => take(name, tool, args, base, { agent: undefined });
    offers.push({ identity: tool, tool: { name, schema: await describing(tool), isOpen: () => true, call } });
  }
  // A tool that depends on a value which could not be guessed turns up once a call has set that value.
  return growing(offers, host.called, async () => {
    for (const [agent, known] of offered) {
      if (!choosersOf(agent)) continue;
      const fresh = [...(await listFor(agent)(unread(state)).catch(() => []))].filter(([name]) => !known.has(name));
      for (const [name, tool] of fresh) known.set(name, tool);
      await offer(agent, new Map(fresh));
    }
  });
}

function begin(context: ToolContext): void {
  addRequest(context);
  loading.begin();
  aiSdkLoading.begin();
}

const mastra: RunFramework = {
  grows: true,
  hasReceivers: true,
  standIn: (specifier) => standInFor(specifier, () => loading.isUnderWay),
  watch,
  begin,
  hasStarted: () => loading.calls.length > 0,
  tools,
};

export default mastra;
