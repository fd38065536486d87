/** The parts of LangChain and LangGraph that a run uses. Names with an underscore are their own internals. */
export type Table = Record<string, unknown>;
export type Update = [key: string, value: unknown][];

export interface Runnable {
  invoke(input: unknown, config: object): Promise<unknown>;
}

export interface Tool extends Runnable {
  name: string;
  schema?: unknown;
}

export interface ToolNode extends Runnable {
  tools: Tool[];
  handleToolErrors: unknown;
  /** Only some versions pass it the state. */
  runTool(call: { id: string }, config: Table, ...state: unknown[]): Promise<unknown>;
}

export interface Channel {
  fromCheckpoint(value?: unknown): Channel;
  update(values: unknown[]): boolean;
  get(): unknown;
  isAvailable?(): boolean;
}

export interface Builder {
  channels: Record<string, Channel>;
  nodes: Record<string, { runnable: Runnable; ends?: string[] }>;
  allEdges: Set<[from: string, to: string]>;
  branches: Record<string, Record<string, { ends?: Record<string, string> }>>;
  _inputDefinition?: object;
  _schemaRuntimeDefinition?: unknown;
  _configRuntimeSchema?: unknown;
  compile(): Graph;
}

/** A node as it was compiled. */
interface Node {
  /** The keys of its input. */
  channels: Record<string, string> | string[];
  /** The channels that make it run. */
  triggers: string[];
  /** They take its output. The first writes the state, and the others are its edges and routers. */
  writers: Runnable[];
}

export interface Graph {
  name?: string;
  builder: Builder;
  nodes: Record<string, Node>;
  outputChannels: string | string[];
  store?: object;
  /** `true` in a subgraph that keeps its state from one run to the next. */
  checkpointer?: object | boolean;
  config?: { configurable?: Table; context?: Table; store?: object };
  userInterrupt?: unknown;
}

/** A node that the graph goes to. A `Send` gives it an input of its own. */
export interface Target {
  node: string;
  args?: unknown;
}

export interface Command {
  lg_name: 'Command';
  graph?: string;
  goto?: unknown;
  _updateAsTuples(): Update;
}

export interface Message {
  getType(): string;
  content: unknown;
  artifact?: unknown;
  tool_call_id?: string;
  tool_calls?: unknown[];
}

export type Sdk = Record<'HumanMessage' | 'AIMessage' | 'ToolMessage', new (fields: object) => Message> &
  Partial<Record<'InMemoryStore' | 'MemorySaver', new () => object>> & { interrupt?: unknown };

export const START = '__start__';
export const END = '__end__';
export const PARENT = '__parent__';
export const SENDS = '__pregel_tasks';

const has = (value: unknown, method: string): boolean => typeof (value as Table | undefined)?.[method] === 'function';

export const isCommand = (value: unknown): value is Command => (value as Command | undefined)?.lg_name === 'Command';
export const isMessage = (value: unknown): value is Message => has(value, 'getType');
export const isToolNode = (value: unknown): value is ToolNode => has(value, 'runTool');
export const isTool = (value: object): value is Tool =>
  has(value, 'invoke') && 'returnDirect' in value && typeof (value as Table).name === 'string';

/** The compiled graph of a graph, a builder, or what `createAgent` returns. */
export function graphOf(value: object): Graph | undefined {
  const { builder, graph, bound } = value as { builder?: Builder; graph?: Graph; bound?: Graph };
  if (graph?.builder?.channels) return graph;
  if (builder?.channels) return value as Graph;
  return bound?.builder?.channels ? bound : undefined;
}

export const isBuilder = (value: object): value is Builder => has(value, 'compile') && 'channels' in value;
