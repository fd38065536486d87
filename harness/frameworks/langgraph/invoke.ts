import type { JsonObject } from '../../model/json.js';
import { parseArguments } from '../shared/schema.js';
import type { Place } from './places.js';
import type { Runnable, Table, Tool, ToolNode, Update } from './sdk.js';
import type { Snapshot } from './state.js';

export interface ToolCall {
  type: 'tool_call';
  id: string;
  name: string;
  args: JsonObject;
}

export interface Settings {
  context: Table;
  configurable: Table;
  ids: { thread_id: string; run_id: string };
  store: object | undefined;
  writer(chunk: unknown): void;
}

/** How far a task has come. */
export interface Progress {
  /** `interrupt` returns each in turn, and then pauses. */
  answers: unknown[];
  /** Keeps the place of a graph that the task runs itself. `interrupt` also insists on one. */
  checkpointer?: object;
}

/** What the graph gives a task. */
export function configFor(snapshot: Snapshot, settings: Settings, progress: Progress = { answers: [] }): Table {
  const [{ configurable, ids, ...rest }, { answers, checkpointer }] = [settings, progress];
  const scratchpad = {
    currentTaskInput: snapshot.view,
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
    ...rest,
    signal: new AbortController().signal,
    metadata: ids,
    configurable: {
      ...ids,
      ...configurable,
      checkpoint_ns: 'task:1',
      __pregel_scratchpad: scratchpad,
      __pregel_checkpointer: checkpointer,
      __pregel_resuming: answers.length > 0,
      __pregel_read: snapshot.read,
      __pregel_send: (update: Update) => snapshot.sent.push(...update.filter(([key]) => !key.startsWith('__'))),
    },
  };
}

/** The tool, with a schema's refusal put as the contract's author needs it. */
async function invokeTool(tool: Tool, call: ToolCall, runtime: object): Promise<unknown> {
  try {
    return await tool.invoke(call, runtime);
  } catch (error) {
    if ((error as Error | undefined)?.constructor?.name === 'ToolInputParsingException')
      await parseArguments(tool.schema, call.args);
    throw error;
  }
}

/** Runs `action` as a node, so that `interrupt` and `getCurrentTaskInput` work in the middleware round a tool. */
function asNode(node: ToolNode, config: Table, action: (config: Table) => Promise<unknown>): Promise<unknown> {
  const Callable = Object.getPrototypeOf(node.constructor) as new (fields: object) => Runnable;
  return new Callable({ name: 'tools', func: (_: unknown, given: Table) => action(given) }).invoke(undefined, config);
}

/** Calls a tool through the `wrapToolCall` middleware of its agent, and lets its errors through. */
export function callTool({ tool, toolNode }: Place, call: ToolCall, view: Table, config: Table): Promise<unknown> {
  const run = (chosen: Tool, toolCall: ToolCall, given: Table): Promise<unknown> =>
    invokeTool(
      chosen,
      { ...toolCall, type: 'tool_call' },
      { ...given, config: given, state: view, toolCallId: call.id },
    );
  const wrap = toolNode?.wrapToolCall as ((request: object, handler: object) => Promise<unknown>) | undefined;
  if (!wrap) return run(tool!, call, config);
  return asNode(toolNode!, config, (given) =>
    wrap({ toolCall: call, tool, state: view, runtime: given }, (request: { tool?: Tool; toolCall: ToolCall }) =>
      run(request.tool ?? tool!, request.toolCall, given),
    ),
  );
}

/** What `interrupt` was given, if the error is its way of pausing the graph. */
export function pauseIn(error: unknown): { value: unknown } | undefined {
  const { name, interrupts } = Object(error) as { name?: string; interrupts?: { value: unknown }[] };
  return name === 'GraphInterrupt' || name === 'NodeInterrupt' ? interrupts?.[0] : undefined;
}
