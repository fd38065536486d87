import type { Host, LiveTool, RunFramework } from '../../model/framework.js';
import type { Json, JsonObject } from '../../model/json.js';
import { isObject } from '../../value/json.js';
import { listOf } from '../../value/text.js';
import { findExported } from '../exports.js';
import { parseArguments } from '../schema.js';
import { watchTools, witnesses } from './watch.js';

const REALTIME = ['@openai/agents/realtime', '@openai/agents-realtime'];
const PACKAGES = ['@openai/agents', '@openai/agents-core', ...REALTIME];
/** How the SDK's default handler begins its reply to any error. */
const SWALLOWED = 'An error occurred while running the tool';

interface FunctionTool {
  type: string;
  name: string;
  parameters: JsonObject;
  timeoutMs?: number;
  isEnabled?(runContext: object, agent?: Agent): Promise<boolean>;
  invoke(runContext: object, input: string, details: object): Promise<unknown>;
}

interface Handoff {
  toolName: string;
  inputJsonSchema: JsonObject;
  agent: Agent;
  isEnabled?(options: { runContext: object; agent: Agent }): Promise<boolean>;
  onInvokeHandoff(runContext: object, input: string): Promise<Agent>;
}

interface Agent {
  name: string;
  tools: FunctionTool[];
  handoffs: (Agent | Handoff)[];
  toolUseBehavior?: string | { stopAtToolNames?: string[] };
  emit?(event: string, ...args: unknown[]): unknown;
}

interface Sdk {
  RunContext?: new (state: object) => object;
}

const isTool = (value: object): value is FunctionTool =>
  'invoke' in value && 'type' in value && value.type === 'function';
const isHandoff = (value: object): value is Handoff => 'onInvokeHandoff' in value;
const isAgent = (value: object): value is Agent => 'getAllTools' in value;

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

function fromTool(tool: FunctionTool, runContext: object, agent: Agent | undefined): LiveTool {
  const stops = agent?.toolUseBehavior;
  return {
    name: tool.name,
    limit: tool.timeoutMs && tool.timeoutMs / 1000,
    saysResult: typeof stops === 'object' ? stops.stopAtToolNames?.includes(tool.name) : stops === 'stop_on_first_tool',
    schema: () => tool.parameters,
    isOpen: async () => (await tool.isEnabled?.(runContext, agent)) ?? true,
    async call(args) {
      const witness = witnesses.get(tool.invoke);
      if (witness) Object.assign(witness, { ran: false, thrown: undefined });
      const input = JSON.stringify(withNulls(args, tool.parameters));
      const toolCall = { type: 'function_call', callId: 'call_1', name: tool.name, arguments: input };
      agent?.emit?.('agent_tool_start', runContext, tool, { toolCall });
      const result = contentOf(await tool.invoke(runContext, input, { toolCall }));
      if (witness?.thrown && !witness.handlesErrors) throw witness.thrown.error;
      if (witness && !witness.ran) await parseArguments(witness.parameters, args);
      if (typeof result === 'string' && result.startsWith(SWALLOWED)) throw new Error(result);
      agent?.emit?.('agent_tool_end', runContext, tool, textOf(result), { toolCall });
      return result;
    },
  };
}

function fromHandoff(handoff: Handoff, runContext: object, agent: Agent): LiveTool {
  return {
    name: handoff.toolName,
    schema: () => handoff.inputJsonSchema,
    isOpen: async () => (await handoff.isEnabled?.({ runContext, agent })) ?? true,
    async call(args) {
      const receiver = await handoff.onInvokeHandoff(
        runContext,
        JSON.stringify(withNulls(args, handoff.inputJsonSchema)),
      );
      agent.emit?.('agent_handoff', runContext, receiver);
      return { assistant: receiver.name };
    },
  };
}

/** The exported tools, and those of each exported agent and of every agent that it can hand off to. */
function tools(exported: unknown, host: Host): LiveTool[] {
  const sdk = (host.sdk(PACKAGES) ?? {}) as Sdk;
  const { state } = host.context;
  const runContext = sdk.RunContext ? new sdk.RunContext(state) : { context: state };
  // A realtime session adds the conversation to the context. It is no fact, so it stays out of the recorded session.
  if (host.sdk(REALTIME) && !('history' in state))
    Object.defineProperty(state, 'history', { value: [], writable: true, configurable: true });
  const found = findExported<object>(exported, (value) => isTool(value) || isAgent(value) || isHandoff(value)).map(
    ([, value]) => value,
  );
  const agents = new Set([...found.filter(isAgent), ...found.filter(isHandoff).map(({ agent }) => agent)]);
  const live: LiveTool[] = [];
  for (const agent of agents) {
    live.push(...agent.tools.filter(isTool).map((tool) => fromTool(tool, runContext, agent)));
    for (const route of agent.handoffs) {
      live.push(fromHandoff(isHandoff(route) ? route : bareHandoff(route), runContext, agent));
      agents.add(isHandoff(route) ? route.agent : route);
    }
  }
  live.push(...found.filter(isTool).map((tool) => fromTool(tool, runContext, undefined)));
  live.push(...found.filter(isHandoff).map((handoff) => fromHandoff(handoff, runContext, handoff.agent)));
  return live.filter((tool, index) => live.findIndex(({ name }) => name === tool.name) === index);
}

const openAiAgents: RunFramework = { isMute: true, watch: watchTools, tools };

export default openAiAgents;
