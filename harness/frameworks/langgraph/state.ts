import { suggest } from '../../guess/likely.js';
import type { Host } from '../../model/framework.js';
import { isMessage, type Channel, type Graph, type Table, type Update } from './sdk.js';

/** What a node is given: a copy of the state, whose reads are recorded and whose assignments go nowhere. */
export interface Snapshot {
  view: Table;
  assigned: Set<string>;
  /** What the task has written straight to the graph, as `pushMessage` does. */
  sent: Update;
  /** The graph's own reader. A `fresh` read includes what was sent. */
  read(keys: string | string[], fresh?: boolean): unknown;
}

interface Parser {
  safeParse?(value: unknown): { data?: unknown };
  shape?: Record<string, Parser>;
}

/** What a zod object gives each of its fields that is left out. */
function defaultsOf(schema: unknown): Update {
  return Object.entries((schema as Parser | undefined)?.shape ?? {}).flatMap(([key, field]): Update => {
    const value = field.safeParse?.(undefined).data;
    return value === undefined ? [] : [[key, value]];
  });
}

function valueOf(channel: Channel): unknown {
  try {
    return channel.get();
  } catch {
    // The channel is empty.
    return undefined;
  }
}

const isTranscript = (key: string, value: unknown): boolean =>
  Array.isArray(value) && (key === 'messages' || (value.length > 0 && value.every(isMessage)));

/** A graph's state, kept in the recorded session. Lists of messages are there too, but out of its JSON. */
export class GraphState {
  private readonly session: Table;

  constructor(private readonly host: Host) {
    this.session = host.context.state;
  }

  /** Gives each key of the graph that the contract leaves out its default. */
  fill({ builder }: Graph): void {
    const channels = Object.entries(builder.channels);
    const own: Update = channels.map(([key, channel]) => [key, valueOf(channel.fromCheckpoint())]);
    for (const [key, value] of [...own, ...defaultsOf(builder._schemaRuntimeDefinition)])
      if (value !== undefined && this.peek(key) === undefined) this.put(key, value);
  }

  /** Turns messages that a contract gave as JSON into the SDK's own. */
  adoptMessages(graph: Graph | undefined): void {
    const [given, channel] = [this.peek('messages'), graph?.builder.channels.messages];
    if (!Array.isArray(given) || !channel || given.every(isMessage)) return;
    const fresh = channel.fromCheckpoint([]);
    fresh.update([given]);
    this.put('messages', fresh.get());
  }

  /** The run's `context` or `configurable`, which the contract gives under that name. */
  setting(name: 'context' | 'configurable', graph: Graph | undefined): Table {
    const defaults = name === 'context' ? Object.fromEntries(defaultsOf(graph?.builder._configRuntimeSchema)) : {};
    const given = this.peek(name) === undefined ? {} : (this.session[name] as Table);
    return { ...defaults, ...graph?.config?.[name], ...given };
  }

  snapshot(graph: Graph | undefined, { records = true } = {}): Snapshot {
    const [view, assigned] = [{} as Table, new Set<string>()];
    for (const key of graph ? Object.keys(graph.builder.channels) : Object.getOwnPropertyNames(this.session)) {
      Object.defineProperty(view, key, {
        get: () => (records ? this.session[key] : this.peek(key)),
        set: (value: unknown) => {
          if (value !== this.peek(key)) assigned.add(key);
          Object.defineProperty(view, key, { value, writable: true, enumerable: true });
        },
        enumerable: this.peek(key) !== undefined,
        configurable: true,
      });
    }
    const known = new Set(Object.getOwnPropertyNames(view));
    const sent: Update = [];
    const read = (key: string, fresh?: boolean): unknown => {
      const values = sent.flatMap(([name, value]) => (fresh && name === key ? [value] : []));
      const channel = graph?.builder.channels[key]?.fromCheckpoint(this.session[key]);
      for (const value of values) channel?.update([value]);
      return channel ? valueOf(channel) : this.session[key];
    };
    return {
      view,
      sent,
      read: (keys, fresh) =>
        Array.isArray(keys) ? Object.fromEntries(keys.map((key) => [key, read(key, fresh)])) : read(keys, fresh),
      get assigned() {
        return new Set([...assigned, ...Object.keys(view).filter((key) => !known.has(key))]);
      },
    };
  }

  /** Applies an update as the graph would: checked by its schema, and through its reducers. */
  async apply(update: Update, graph: Graph | undefined): Promise<void> {
    if (!graph)
      return update.forEach(([key, value]) => this.put(key, key === 'messages' ? this.appended(value) : value));
    const { channels, nodes } = graph.builder;
    const check = graph.nodes[Object.keys(nodes)[0]!]?.writers?.[0]?.writes?.[0]?.mapper;
    for (const [key, given] of update) {
      if (!Object.hasOwn(channels, key)) {
        if (given !== undefined && key !== 'messages') this.host.discard(key);
        continue;
      }
      const [[, value] = [key, given]] = (await check?.func({ [key]: given })) ?? [];
      const channel = channels[key]!.fromCheckpoint(this.peek(key));
      channel.update([value]);
      this.put(key, valueOf(channel));
    }
  }

  /** Applies the arguments of a node's step, as the graph's input would be. */
  async takeInput(input: Table, graph: Graph): Promise<void> {
    const keys = Object.keys(graph.builder.channels);
    const unknown = Object.keys(input).find((key) => !keys.includes(key));
    if (unknown) throw new Error(`the graph's state has no key "${unknown}".${suggest(unknown, keys)}`);
    await this.apply(Object.entries(input), graph);
  }

  /** Adds to the conversation, where the graph keeps one. */
  log(messages: unknown[], graph: Graph | undefined): void {
    if (!graph || 'messages' in graph.builder.channels) this.put('messages', this.appended(messages));
  }

  save(): Table {
    return Object.fromEntries(Object.getOwnPropertyNames(this.session).map((key) => [key, this.peek(key)]));
  }

  /** Gives a graph's keys the values that were saved. */
  restore(values: Table, { builder }: Graph): void {
    for (const key of Object.keys(builder.channels)) {
      if (values[key] === this.peek(key)) continue;
      if (values[key] === undefined) delete this.session[key];
      else this.put(key, values[key]);
    }
  }

  transcript(): unknown[] {
    return [this.peek('messages') ?? []].flat();
  }

  private appended(messages: unknown): unknown[] {
    return [this.transcript(), messages].flat();
  }

  /** A value of the session, without counting as the agent's read. */
  private peek(key: string): unknown {
    return Object.getOwnPropertyDescriptor(this.session, key)?.value;
  }

  private put(key: string, value: unknown): void {
    if (!isTranscript(key, value)) this.session[key] = value;
    else Object.defineProperty(this.session, key, { value, writable: true, enumerable: false, configurable: true });
  }
}
