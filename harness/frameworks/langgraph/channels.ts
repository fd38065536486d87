/** Runs values through a compiled graph's own channels and writers. */
import { SENDS, type Channel, type Graph, type Table, type Target, type Update } from './sdk.js';

interface Parser {
  safeParse?(value: unknown): { data?: unknown };
  shape?: Record<string, Parser>;
}

/** What a zod object gives each of its fields that is left out. */
export function defaultsOf(schema: unknown): Table {
  const fields = Object.entries((schema as Parser | undefined)?.shape ?? {});
  const values = fields.map(([key, field]) => [key, field.safeParse?.(undefined).data]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined)) as Table;
}

export const channelOf = ({ builder: { channels } }: Graph, key: string): Channel | undefined =>
  Object.hasOwn(channels, key) ? channels[key] : undefined;

export function valueOf(channel: Channel): unknown {
  try {
    return channel.get();
  } catch {
    // The channel is empty.
    return undefined;
  }
}

/** Whether a key is in the state before any write. An optional field of a `StateSchema` is, as `undefined`. */
export const startsSet = (graph: Graph, key: string): boolean =>
  channelOf(graph, key)?.fromCheckpoint().isAvailable?.() ?? false;

/** What a channel that held `before` holds after these writes. */
export function reduced(channel: Channel, before: unknown, writes: unknown[]): unknown {
  if (writes.length === 0) return before;
  const copy = channel.fromCheckpoint(before);
  copy.update(writes);
  return valueOf(copy);
}

export const writesTo = (key: string, update: Update): unknown[] =>
  update.flatMap(([name, value]) => (name === key ? [value] : []));

/** The state of a graph that has not run. */
export function initialOf({ builder }: Graph): Table {
  const defaults = defaultsOf(builder._schemaRuntimeDefinition);
  return Object.fromEntries(
    Object.entries(builder.channels).map(([key, channel]) => {
      const own = valueOf(channel.fromCheckpoint());
      return [key, own === undefined ? defaults[key] : own];
    }),
  );
}

/** What a node's output writes to the state, once the graph has checked it. All nodes but `START` write alike. */
export async function writesOf(graph: Graph, output: unknown, node?: string): Promise<Update> {
  const writes: Update = [];
  const [writer] = graph.nodes[node ?? Object.keys(graph.builder.nodes)[0]!]!.writers;
  await writer!.invoke(output, { configurable: { __pregel_send: (more: Update) => writes.push(...more) } });
  return writes;
}

/** Where a node's edges, routers and commands lead. It is not `isSure` if a router failed. */
export async function targetsAfter(
  graph: Graph,
  node: string,
  output: unknown,
  config: Table,
): Promise<{ next: Target[]; isSure: boolean }> {
  const writes: Update = [];
  const configurable = { ...(config.configurable as Table), __pregel_send: (more: Update) => writes.push(...more) };
  let isSure = true;
  // A router that reads the model's last reply has none to read, and then leads nowhere.
  for (const writer of graph.nodes[node]!.writers.slice(1))
    await writer.invoke(output, { ...config, configurable }).catch(() => (isSure = false));
  const written = new Set(writes.map(([channel]) => channel));
  const triggered = Object.entries(graph.nodes).filter(([, { triggers }]) => triggers.some((one) => written.has(one)));
  return { next: [...triggered.map(([to]) => ({ node: to })), ...(writesTo(SENDS, writes) as Target[])], isSure };
}
