import { listOf, unique } from '../../json/lists.js';
import { isObject } from '../../json/values.js';
import type { Host, LiveTool, RunFramework } from '../../model/framework.js';
import type { Json, JsonObject } from '../../model/json.js';
import { findExported } from '../shared/exports.js';
import { parseArguments } from '../shared/schema.js';
import { REPLY } from '../shared/talk.js';
import { Contexts } from './contexts.js';
import { Conversation } from './conversation.js';
import { hasOwnModel, startDelegate } from './delegation.js';
import { isRealtime, RealtimeHistory } from './realtime.js';
import { CORE, isAgent, isHandoff, isTool, REALTIME } from './sdk.js';
import type { Agent, FunctionTool, Handoff, Sdk } from './sdk.js';
import { delegates, loading, watchTools, witnesses, type Delegate } from './watch.js';

/** How the SDK's default handler begins its reply to any error. */
const SWALLOWED = 'An error occurred while running the tool';

/** One customer's conversation. */
interface Run {
  host: Host;
  contexts: Contexts;
  /** Kept for a receiver and for a realtime agent. The SDK shows no other tool the conversation. */
  conversation: Conversation | undefined;
  /** The agents that may be the active one. Several have a shared tool, and nothing marks the first. */
  active: Agent[];
  /** The tools of this reply. The SDK takes a handoff only once they have ended. */
  running: Set<Promise<unknown>>;
}

/** In a strict schema an optional field is required and nullable, and the model sends `null` for it. */
function withNulls(value: Json, schema: Json | undefined): Json {
  if (!isObject(schema)) return value;
  const options = [schema, ...listOf(schema.anyOf as JsonObject[] | undefined)];
  if (Array.isArray(value)) return value.map((item) => withNulls(item, options.find((option) => option.items)?.items));
  const { properties, required } = options.find((option) => option.properties) ?? {};
  if (!isObject(value) || !isObject(properties)) return value;
  const allowsNull = (field: JsonObject): boolean =>
    [field, ...listOf(field.anyOf as JsonObject[] | undefined)].some((option) => listOf(option.type).includes('null'));
  const filled = { ...value };
  for (const [name, field] of Object.entries(properties)) {
    if (name in value) filled[name] = withNulls(value[name]!, field);
    else if (listOf(required).includes(name) && allowsNull(field as JsonObject)) filled[name] = null;
  }
  return filled;
}

/** Realtime's `backgroundResult(x)` gives the model `x`. */
function contentOf(result: unknown): unknown {
  const marks = isObject(result) ? Object.getOwnPropertySymbols(result) : [];
  return marks.some((mark) => mark.description === 'backgroundResult') ? (result as JsonObject).content : result;
}

function textOf(result: unknown): string {
  try {
    return typeof result === 'object' ? JSON.stringify(result) : String(result);
  } catch {
    return String(result);
  }
}

/** What the SDK makes of an agent in `handoffs`. Its realtime entry does not export the function that does it. */
function bareHandoff(agent: Agent): Handoff {
  return {
    toolName: `transfer_to_${agent.name.replace(/[^a-zA-Z0-9]/g, '_')}`,
    inputJsonSchema: { type: 'object', properties: {} },
    agent,
    onInvokeHandoff: async () => agent,
  };
}

/** The agent behind an `asTool` needs a model, so its step only starts it, and later steps call its tools. */
async function resultOf(
  tool: FunctionTool,
  args: JsonObject,
  invoke: () => Promise<unknown>,
  { host, contexts, conversation }: Run,
): Promise<unknown> {
  const delegate = delegates.get(tool.invoke);
  if (delegate && host.wantsReceiver) return conversation!.delegate(delegate, invoke).then(() => REPLY);
  if (!delegate || hasOwnModel(delegate.agent)) return contentOf(await invoke());
  contexts.give(delegate.agent, (await startDelegate(delegate, invoke)).runContext);
  return args;
}

function fromTool(tool: FunctionTool, agent: Agent | undefined, run: Run): LiveTool {
  const { host, contexts, conversation } = run;
  const stops = agent?.toolUseBehavior;
  return {
    name: tool.name,
    limit: tool.timeoutMs && tool.timeoutMs / 1000,
    saysResult: typeof stops === 'object' ? stops.stopAtToolNames?.includes(tool.name) : stops === 'stop_on_first_tool',
    schema: () => tool.parameters,
    isOpen: async () => (await tool.isEnabled?.(contexts.of(agent), agent)) ?? true,
    async call(args) {
      const runContext = contexts.of(agent);
      const witness = witnesses.get(tool.invoke);
      if (witness) Object.assign(witness, { ran: false, thrown: undefined });
      const input = JSON.stringify(withNulls(args, tool.parameters));
      const toolCall = { type: 'function_call', callId: 'call_1', name: tool.name, arguments: input };
      conversation?.calling(tool.name, input);
      agent?.emit?.('agent_tool_start', runContext, tool, { toolCall });
      const invoke = (): Promise<unknown> => tool.invoke(runContext, input, { toolCall });
      const result = await contexts.watching(runContext, () => resultOf(tool, args, invoke, run));
      if (witness?.thrown && !witness.handlesErrors) throw witness.thrown.error;
      if (witness?.thrown) host.step().raised = true;
      if (witness && !witness.ran) await parseArguments(witness.parameters, args);
      if (typeof result === 'string' && result.startsWith(SWALLOWED)) throw new Error(result);
      agent?.emit?.('agent_tool_end', runContext, tool, textOf(result), { toolCall });
      conversation?.called(tool.name, input, textOf(result));
      return result;
    },
  };
}

/** The tool, which is among those `running` for as long as it does. */
function tracked(tool: LiveTool, { running }: Run): LiveTool {
  return {
    ...tool,
    call(args) {
      const call = Promise.resolve(tool.call(args)).finally(() => running.delete(call));
      running.add(call);
      return call;
    },
  };
}

function fromHandoff(handoff: Handoff, agent: Agent, run: Run): LiveTool {
  const { host, contexts, conversation, running } = run;
  return {
    name: handoff.toolName,
    handsTo: handoff.agent.name,
    schema: () => handoff.inputJsonSchema,
    isOpen: async () => (await handoff.isEnabled?.({ runContext: contexts.of(agent), agent })) ?? true,
    async call(args) {
      await Promise.all(running);
      const runContext = contexts.of(agent);
      const input = JSON.stringify(withNulls(args, handoff.inputJsonSchema));
      conversation?.calling(handoff.toolName, input);
      if (host.wantsReceiver) {
        run.active = [await conversation!.handOff(agent, handoff, input)];
        return { assistant: run.active[0]!.name };
      }
      const receiver = await handoff.onInvokeHandoff(runContext, input);
      agent.emit?.('agent_handoff', runContext, receiver);
      const result = { assistant: receiver.name };
      conversation?.called(handoff.toolName, input, textOf(result));
      return result;
    },
  };
}

/** A tool and the agent that has it. */
type Owned = [tool: LiveTool, agent?: Agent];

/** The tools of one name as the conversation meets them: the name means that of the active agent. */
function inTurn(namesakes: Owned[], run: Run): LiveTool {
  const owners = namesakes.flatMap(([, agent]) => agent ?? []);
  const due = (): Agent[] => run.active.filter((agent) => owners.includes(agent));
  const pick = (): LiveTool => (namesakes.find(([, agent]) => agent === due()[0] && agent) ?? namesakes[0]!)[0];
  return {
    ...pick(),
    isOpen: () => pick().isOpen(),
    isDue: () => owners.length === 0 || due().length > 0,
    call(args) {
      const tool = pick();
      if (owners.length > 0) run.active = due().length > 0 ? due() : owners;
      return tool.call(args);
    },
  };
}

/** The tool, with what is said before and after its call. */
function voiced(tool: LiveTool, talk: Conversation): LiveTool {
  return {
    ...tool,
    async call(args) {
      talk.voice(args);
      const result = await tool.call(args);
      talk.close();
      return result;
    },
  };
}

const handedTo = ({ handoffs }: Agent): Agent[] => handoffs.map((route) => (isHandoff(route) ? route.agent : route));

/** The further agents that these use as tools, and all that those lead to. */
function nestedIn(agents: Set<Agent>, contexts: Contexts): Agent[] {
  const all = new Set(agents);
  for (const parent of all) {
    const used = parent.tools.flatMap((tool) => delegates.get(tool.invoke) ?? []);
    for (const { agent, runOptions } of [...used, ...handedTo(parent).map((agent): Delegate => ({ agent }))]) {
      if (!all.has(agent)) contexts.nest(agent, parent, runOptions?.context);
      all.add(agent);
    }
  }
  return [...all].slice(agents.size);
}

/** The exported tools, and those of each exported agent and of every agent that it leads to. */
function tools(exported: unknown, host: Host): LiveTool[] {
  const sdk = (host.sdk([...CORE, ...REALTIME]) ?? {}) as Partial<Sdk>;
  const { state } = host.context;
  loading.isUnderWay = false;
  const given = findExported<object>(exported, (value) => isTool(value) || isAgent(value) || isHandoff(value)).map(
    ([, value]) => value,
  );
  // A script exports nothing. Its first agent is built last, as it needs those that it hands off to.
  const found = given.length > 0 ? given : loading.built.toReversed();
  const agents = new Set([...found.filter(isAgent), ...found.filter(isHandoff).map(({ agent }) => agent)]);
  for (const agent of agents) for (const next of handedTo(agent)) agents.add(next);
  const hasHistory = Boolean(host.sdk(REALTIME)) || [...agents].some((agent) => isRealtime(agent, host));
  const contexts = new Contexts(host, sdk, hasHistory);
  const history = hasHistory && !('history' in state) ? new RealtimeHistory(state) : undefined;
  const talk = host.wantsReceiver || history ? new Conversation(host, sdk, contexts.root, history) : undefined;
  const run: Run = { host, contexts, conversation: talk, active: [], running: new Set() };
  host.onStep((step, proceed) => {
    if ('customer' in step) contexts.beginTurn();
    proceed();
    talk?.take(step);
  });
  const ownedBy = (agent: Agent): Owned[] => [
    ...agent.tools.filter(isTool).map((tool): Owned => [tracked(fromTool(tool, agent, run), run), agent]),
    ...agent.handoffs.map((route): Owned => [
      fromHandoff(isHandoff(route) ? route : bareHandoff(route), agent, run),
      agent,
    ]),
  ];
  const live = [
    ...[...agents].flatMap(ownedBy),
    ...found.filter(isTool).map((tool): Owned => [tracked(fromTool(tool, undefined, run), run)]),
    ...found.filter(isHandoff).map((handoff): Owned => [fromHandoff(handoff, handoff.agent, run)]),
    ...(host.wantsReceiver ? [] : nestedIn(agents, contexts)).flatMap(ownedBy),
  ];
  const named = (name?: string): Owned[] => live.filter(([tool]) => tool.name === name);
  const groups = unique(live.map(([{ name }]) => name)).map(named);
  const first = host.called.map((name) => named(name).flatMap(([, agent]) => agent ?? []));
  run.active = first.find((owners) => owners.length > 0) ?? [...agents];
  const picked = groups.map((namesakes) => (host.wantsReceiver ? inTurn(namesakes, run) : namesakes[0]![0]));
  return talk ? picked.map((tool) => voiced(tool, talk)) : picked;
}

const openAiAgents: RunFramework = {
  isMute: true,
  hasReceivers: true,
  watch: watchTools,
  begin: () => loading.begin(),
  tools,
};

export default openAiAgents;
