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
  wrapToolCall?: unknown;
}

export interface Channel {
  fromCheckpoint(value?: unknown): Channel;
  update(values: unknown[]): boolean;
  get(): unknown;
}

export interface Builder {
  channels: Record<string, Channel>;
  nodes: Record<string, { runnable: Runnable; ends?: string[] }>;
  allEdges: Set<[from: string, to: string]>;
  branches: Record<string, Record<string, { path: Runnable; ends?: Record<string, string> }>>;
  _schemaRuntimeDefinition?: unknown;
  _configRuntimeSchema?: unknown;
  compile(): Graph;
}

export interface Graph {
  name?: string;
  builder: Builder;
  store?: object;
  config?: { configurable?: Table; context?: Table };
  nodes: Record<string, { writers?: { writes?: { mapper?: { func(output: unknown): Promise<Update | null> } }[] }[] }>;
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
  Partial<Record<'InMemoryStore' | 'MemorySaver', new () => object>>;

export const START = '__start__';
export const END = '__end__';
export const PARENT = '__parent__';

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
