import type { JsonObject } from '../../model/json.js';
import { parseArguments } from '../shared/schema.js';
import type { Snapshot } from './input.js';
import { noState } from './losses.js';
import type { Place } from './places.js';
import { isCommand, isMessage, type Message, type Sdk, type Table, type ToolNode, type Update } from './sdk.js';
import { sourceOf } from './settings.js';

export interface ToolCall {
  type: 'tool_call';
  id: string;
  name: string;
  args: JsonObject;
}

/** How far a task has come. */
export interface Progress {
  /** `interrupt` returns each in turn, and then pauses. */
  answers: unknown[];
  /** Keeps the place of a graph that the task runs itself. `interrupt` also insists on one. */
  checkpointer?: object;
}

/** What the graph gives a task. */
export function configFor(
  { view, read, sent }: Omit<Snapshot, 'assigned'>,
  settings: Table,
  { answers, checkpointer }: Progress = { answers: [] },
): Table {
  const scratchpad = {
    currentTaskInput: view,
    interruptCounter: -1,
    callCounter: 0,
    subgraphCounter: 0,
    resume: answers.slice(0, -1),
    // The latest answer is also open to a graph that the task runs.
    nullResume: answers.at(-1),
    consumeNullResume() {
      scratchpad.nullResume = undefined;
      return answers.at(-1);
    },
  };
  return {
    ...settings,
    signal: new AbortController().signal,
    configurable: {
      ...(settings.configurable as Table),
      checkpoint_ns: 'task:1',
      __pregel_scratchpad: scratchpad,
      __pregel_checkpointer: checkpointer,
      __pregel_resuming: answers.length > 0,
      __pregel_read: read,
      __pregel_send: (update: Update) => sent.push(...update.filter(([key]) => !key.startsWith('__'))),
    },
  };
}

/** A call of a tool, with the model's message that asks for it. */
export interface Asked {
  call: ToolCall;
  ask: Message;
  values: Table;
  view: Table;
  /** What the tool gave its `ToolNode`, which may pass less on. */
  returned?: unknown;
  hasState?: boolean;
}

/** The calls that are under way, by their ids. */
const running = new Map<string, { asked: Asked; input: Table }>();
const opened = new WeakSet<ToolNode>();

/** Lets a node's errors through, and shows what passes between it and its tools. */
function open(node: ToolNode): ToolNode {
  if (opened.has(node)) return node;
  opened.add(node);
  const runTool = node.runTool.bind(node);
  node.handleToolErrors = false;
  node.runTool = async (call, config, ...state) => {
    const { asked, input } = running.get(call.id) ?? {};
    if (asked) asked.hasState = state.length > 0;
    // The node's own look at the messages is no read by the agent, so only the tool gets the view.
    const returned = await runTool(
      call,
      config,
      ...state.map((given) => (asked && given === input ? asked.view : given)),
    );
    if (asked) asked.returned = returned;
    return returned;
  };
  return node;
}

async function callThrough(node: ToolNode, asked: Asked, config: Table): Promise<unknown> {
  const { call, ask, values } = asked;
  const earlier = [values.messages].flat().filter((message) => isMessage(message) && message !== ask);
  const input = { ...values, messages: [...earlier, ask] };
  running.set(call.id, { asked, input });
  try {
    return await open(node).invoke(input, config);
  } finally {
    running.delete(call.id);
  }
}

/** For a tool whose `ToolNode` is not in sight. */
async function callAlone({ tool }: Place, asked: Asked, config: Table, sdk: Sdk): Promise<unknown> {
  const { call, view } = asked;
  // A tool's runtime came with version 1 of `@langchain/core`, as did this method.
  asked.hasState = 'isInstance' in sdk.HumanMessage;
  const runtime = asked.hasState && { config, state: view, toolCallId: call.id };
  const output = await tool!.invoke(call, { ...config, ...runtime });
  if (isCommand(output)) return output;
  const content = typeof output === 'string' ? output : (JSON.stringify(output) ?? '');
  return { messages: [isMessage(output) ? output : new sdk.ToolMessage({ content, tool_call_id: call.id })] };
}

/** Whether a tool seems to look for the state in a runtime that has none. */
export function missesState(place: Place, { hasState }: Asked): boolean {
  const source = hasState === false ? sourceOf(place) : '';
  return /\bstate\b/.test(source) && !source.includes('getCurrentTaskInput');
}

/** Gives the output of the tool's node. A schema's refusal is put as the contract's author needs it. */
export async function callTool(place: Place, asked: Asked, config: Table, sdk: Sdk): Promise<unknown> {
  try {
    return await (place.toolNode ? callThrough(place.toolNode, asked, config) : callAlone(place, asked, config, sdk));
  } catch (error) {
    if (/^Tool(InputParsingException|InvocationError)$/.test(Object(error).constructor.name))
      await parseArguments(place.tool!.schema, asked.call.args);
    if (error instanceof TypeError && missesState(place, asked))
      error.message += `, and ${noState().cause}. ${noState().fix}.`;
    throw error;
  }
}

/** What `interrupt` was given, if the error is its way of pausing the graph. */
export function pauseIn(error: unknown): { value: unknown } | undefined {
  const { name, interrupts } = Object(error) as { name?: string; interrupts?: { value: unknown }[] };
  return name === 'GraphInterrupt' || name === 'NodeInterrupt' ? interrupts?.[0] : undefined;
}
