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
import { Delegations } from './delegation.js';
import { Receivers } from './receiver.js';
import { isAgent, isMastra, isRequestContext, isTool } from './sdk.js';
import type { Agent, Mastra, Options, RequestContext, Tool } from './sdk.js';
import { standInFor } from './services.js';
import { choosersOf, loading, watch } from './watch.js';

const PROMPT = { type: 'object', properties: { prompt: { type: 'string' } }, required: ['prompt'] };

/** A tool, or the sub-agent that it delegates to. */
type Entry = Tool & { delegate?: Agent };

/** Present if the contract's package is what a receiver is given. */
let receivers: Receivers | undefined;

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

async function take(name: string, tool: Entry, args: JsonObject, caller: Caller): Promise<unknown> {
  const call = (): Promise<unknown> => callTool(name, tool, args, caller);
  if (!receivers) return call();
  if (!tool.delegate) return receivers.log(name, args, caller.agent, call);
  const result = await call();
  // A journey need not say what the model would write.
  await receivers.delegate(name, { prompt: 'Please take over.', ...args }, tool.delegate, caller);
  return result;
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
        return take(name, tools.get(name) ?? first, args, { ...caller, agent, options });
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
  receivers = host.wantsReceiver ? new Receivers(host, RequestContext) : undefined;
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
  const base: Caller = { host, isEarly, requestContext: contexts[0]!, mastra, options: {}, suspended: new Map() };
  const optionsOf = (agent: Agent): Options => calls.find((call) => call.agent === agent)?.options ?? {};
  const listFor =
    (agent: Agent) =>
    async (values: State): Promise<[string, Entry][]> => [
      ...(await resolve(agent, optionsOf(agent), keptIn(values, new RequestContext())))[1],
    ];
  const offered = new Map<Agent, Map<string, Entry>>();
  const delegations = new Delegations(host);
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
    const call: LiveTool['call'] = (args) => take(name, tool, args, base);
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
  async take(step, proceed) {
    receivers?.take(step);
    proceed();
  },
  standIn: (specifier) => standInFor(specifier, () => loading.isUnderWay),
  watch,
  begin,
  hasStarted: () => loading.calls.length > 0,
  tools,
};

export default mastra;
