import { isDeepStrictEqual } from 'node:util';
import { channelOf, reduced, startsSet, writesTo } from './channels.js';
import { notInInput, notInSend, notInState, type Loss } from './losses.js';
import type { Level } from './places.js';
import type { Table, Target, Update } from './sdk.js';
import type { GraphState } from './state.js';

/** What the graph gives a node, and why that lacks any of the session's values. */
export interface Input {
  values: Table;
  losses: Map<string, Loss>;
}

/** What a task is given: a copy of its input, whose reads are recorded and whose assignments go nowhere. */
export interface Snapshot {
  view: Table;
  assigned(): string[];
  /** What the task has written straight to the graph, as `pushMessage` does. */
  sent: Update;
  /** The graph's own reader. A `fresh` read includes what was sent. */
  read(keys: string | string[], fresh?: boolean): unknown;
}

const tableOf = (keys: string[], valueOf: (key: string) => unknown): Table =>
  Object.fromEntries(keys.map((key) => [key, valueOf(key)]));

/** The input of a tool that no graph is seen to run. */
export function wholeInput(state: GraphState, level: Level | undefined): Input {
  const keys = level ? Object.keys(level.graph.builder.channels) : state.keys();
  return { values: tableOf(keys, (key) => state.valueIn(level, key)), losses: new Map() };
}

export function inputOf(state: GraphState, level: Level, { node, args }: Target): Input {
  const keys = Object.values(level.graph.nodes[node]!.channels);
  const values = args === undefined ? tableOf(keys, (key) => state.valueIn(level, key)) : (args as Table);
  const lossOf = (key: string): Loss | undefined => {
    const latest = state.latest(key);
    if (latest === undefined || isDeepStrictEqual(values?.[key], latest)) return undefined;
    // A `Send` may carry the value under another name.
    if (args !== undefined && Object.values(Object(args)).includes(latest)) return undefined;
    if (!channelOf(level.graph, key)) return state.isEverywhere(level, key) ? undefined : notInState(level);
    if (args !== undefined) return state.lossIn(level, key) ?? (key in Object(args) ? undefined : notInSend(node));
    return keys.includes(key) ? state.lossIn(level, key) : notInInput(node);
  };
  const losses = new Map<string, Loss>();
  for (const key of state.keys()) {
    const loss = lossOf(key);
    if (loss) losses.set(key, loss);
  }
  return { values, losses };
}

export function readerOf(state: GraphState, level: Level | undefined, sent: Update = []): Snapshot['read'] {
  const read = (key: string, fresh?: boolean): unknown => {
    const [value, channel] = [state.valueIn(level, key), level && channelOf(level.graph, key)];
    return fresh && channel ? reduced(channel, value, writesTo(key, sent)) : value;
  };
  return (keys, fresh) => (Array.isArray(keys) ? tableOf(keys, (key) => read(key, fresh)) : read(keys, fresh));
}

export function snapshotOf(state: GraphState, level: Level | undefined, { values, losses }: Input): Snapshot {
  const sent: Update = [];
  const read = readerOf(state, level, sent);
  // A `Send` can carry any value.
  if (Object(values).constructor !== Object) return { view: values, sent, read, assigned: () => [] };
  const [view, assigned] = [{} as Table, new Set<string>()];
  const known = new Set([...Object.keys(values), ...losses.keys()]);
  // A key that was set to `undefined`, or starts as that, is in the state, and an update that spreads the state clears it.
  const isPresent = (key: string): boolean =>
    state.writes.has(key) && (state.latest(key) === undefined || Boolean(level && startsSet(level.graph, key)));
  for (const key of known) {
    Object.defineProperty(view, key, {
      get: () => {
        if (!level || channelOf(level.graph, key)) state.read(key);
        return values[key];
      },
      set: (value: unknown) => {
        if (value !== values[key]) assigned.add(key);
        Object.defineProperty(view, key, { value, writable: true, enumerable: true });
      },
      enumerable: values[key] !== undefined || (key in values && isPresent(key)),
      configurable: true,
    });
  }
  return { view, sent, read, assigned: () => [...assigned, ...Object.keys(view).filter((key) => !known.has(key))] };
}
