import { isDeepStrictEqual } from 'node:util';
import { unique } from '../../json/lists.js';
import type { Host } from '../../model/framework.js';
import { channelOf, initialOf, reduced, writesTo } from './channels.js';
import type { Loss } from './losses.js';
import { rootOf, type Level } from './places.js';
import { isMessage, type Table, type Update } from './sdk.js';

/** What a graph has under a key in place of the session's value. */
interface Held {
  value: unknown;
  loss?: Loss;
}

/** The last write to a key. */
interface Write {
  level: Level | undefined;
  /** The nodes that run straight after it, if they are known. */
  readers?: string[];
}

const isTranscript = (key: string, value: unknown): boolean =>
  Array.isArray(value) && (key === 'messages' || (value.length > 0 && value.every(isMessage)));

/**
 * The state of each graph. The session has the value that was last written to each key, in whichever graph, since that
 * is the fact which the desk should get. A graph has the same, unless it holds another. Lists of messages are in the
 * session too, but out of its JSON.
 */
export class GraphState {
  readonly writes = new Map<string, Write>();
  private readonly session: Table;
  private readonly held: Map<Level, Map<string, Held>>;
  /** The keys that a journey set, and that no step has written since. */
  private readonly set = new Set<string>();

  constructor(
    host: Host,
    readonly levels: Level[],
  ) {
    this.session = host.context.state;
    this.held = new Map(levels.map((level) => [level, new Map()]));
    for (const [key, value] of levels.flatMap(({ graph }) => Object.entries(initialOf(graph))))
      if (value !== undefined && this.latest(key) === undefined) this.put(key, value);
  }

  keys(): string[] {
    return Object.getOwnPropertyNames(this.session);
  }

  /** A value of the session, without counting as the agent's read. */
  latest(key: string): unknown {
    return Object.getOwnPropertyDescriptor(this.session, key)?.value;
  }

  /** The same, counted. */
  read(key: string): unknown {
    return this.session[key];
  }

  valueIn(level: Level | undefined, key: string): unknown {
    const held = level && this.held.get(level)!.get(key);
    return held ? held.value : this.latest(key);
  }

  lossIn(level: Level, key: string): Loss | undefined {
    return this.held.get(level)!.get(key)?.loss;
  }

  /** Whether the contract gave a value without showing which graph got it, so that no graph is to blame for losing it. */
  isEverywhere(level: Level, key: string): boolean {
    const isGiven = key === 'messages' || !this.writes.has(key);
    return this.set.has(key) || (isGiven && !channelOf(rootOf(level).graph, key));
  }

  hold(level: Level, key: string, value: unknown, loss?: Loss): void {
    if (isDeepStrictEqual(value, this.latest(key))) this.held.get(level)!.delete(key);
    else this.held.get(level)!.set(key, { value, loss });
  }

  /** Gives every graph the session's value. */
  share(key: string): void {
    for (const held of this.held.values()) held.delete(key);
  }

  noteSet(key: string): void {
    this.share(key);
    this.writes.delete(key);
    this.set.add(key);
  }

  /** Gives a graph the session's values, apart from those that `from` is known to have lost. */
  catchUp(level: Level, from = level): void {
    this.held.set(level, new Map([...this.held.get(from)!].filter(([, { loss }]) => loss)));
  }

  /** Applies writes through a graph's reducers. With no graph in sight, each is kept as it is. */
  write(level: Level | undefined, update: Update): void {
    for (const key of unique(update.map(([name]) => name)).filter((name) => !name.startsWith('__'))) {
      const [before, values] = [this.valueIn(level, key), writesTo(key, update)];
      const channel = level && channelOf(level.graph, key);
      if (!level) this.save(level, key, key === 'messages' ? [before ?? [], ...values].flat() : values.at(-1));
      if (!channel) continue;
      const value = reduced(channel, before, values);
      // A node that hands its input on has not taken back the fact which that input lacked.
      if (!this.lossIn(level, key) || !isDeepStrictEqual(value, before)) this.save(level, key, value);
    }
  }

  /** Records a write that no graph got. */
  lose(key: string, value: unknown, loss: Loss): void {
    const before = this.levels.map((level) => this.valueIn(level, key));
    this.save(undefined, key, value);
    this.levels.forEach((level, at) => this.hold(level, key, before[at], loss));
  }

  /** Turns messages that a contract gave as JSON into the SDK's own. */
  adoptMessages(level: Level | undefined): void {
    const [given, channel] = [this.latest('messages'), level && channelOf(level.graph, 'messages')];
    if (channel && Array.isArray(given) && !given.every(isMessage)) this.put('messages', reduced(channel, [], [given]));
  }

  /** Adds a model's message to one graph's conversation, if it keeps one. */
  logIn(level: Level | undefined, message: unknown): void {
    if (!level || channelOf(level.graph, 'messages'))
      this.save(level, 'messages', [...this.transcript(level), message]);
  }

  /** Adds to the conversation of every graph. */
  log(messages: unknown[]): void {
    const level = this.levels.find(({ graph }) => channelOf(graph, 'messages'));
    if (!level && this.levels.length > 0) return;
    this.adoptMessages(level);
    for (const each of this.levels) {
      const held = this.held.get(each)!.get('messages');
      if (held) held.value = [...this.transcript(each), ...messages];
    }
    this.put('messages', [...this.transcript(undefined), ...messages]);
  }

  transcript(level: Level | undefined): unknown[] {
    return [this.valueIn(level, 'messages') ?? []].flat();
  }

  private save(level: Level | undefined, key: string, value: unknown): void {
    for (const [other, held] of this.held)
      if (!level || other === level) held.delete(key);
      else if (!held.has(key)) held.set(key, { value: this.latest(key) });
    this.writes.set(key, { level });
    this.set.delete(key);
    this.put(key, value);
  }

  private put(key: string, value: unknown): void {
    if (!isTranscript(key, value)) this.session[key] = value;
    else Object.defineProperty(this.session, key, { value, writable: true, enumerable: false, configurable: true });
  }
}
