import { suggest } from '../../guess/likely.js';
import { Fault, raise } from './fault.js';

type Container = Record<string, unknown>;

const isContainer = (value: unknown): value is Container => typeof value === 'object' && value !== null;
const isPlain = (value: object): boolean => [Object.prototype, null].includes(Object.getPrototypeOf(value));

function keysOf(owner: unknown): string[] {
  if (owner instanceof Map) return Array.from(Map.prototype.keys.call(owner), String);
  return isContainer(owner) ? Object.keys(owner) : [];
}

/** The records that were put in a map under both `7` and `'7'`, since it was not known which the agent would use. */
const doubled = new WeakSet<object>();

/** A contract spells every key as text, and a map may have it as a number. */
function keyIn(map: Map<unknown, unknown>, key: string): unknown {
  const owns = [key, ...(/^\d+$/.test(key) ? [Number(key)] : [])].filter((own) => map.has(own));
  return owns.find((own) => owns.length < 2 || !doubled.has(Map.prototype.get.call(map, own))) ?? key;
}

function get(owner: unknown, key: string): unknown {
  const name = key === '*' ? (keysOf(owner).at(-1) ?? key) : key;
  return owner instanceof Map ? owner.get(keyIn(owner, name)) : (owner as Container | undefined)?.[name];
}

function put(owner: unknown, key: string, value: unknown): boolean {
  if (!(owner instanceof Map))
    return (
      isContainer(owner) && (value === undefined ? Reflect.deleteProperty(owner, key) : Reflect.set(owner, key, value))
    );
  if (value === undefined) owner.delete(keyIn(owner, key));
  else owner.set(keyIn(owner, key), value);
  return true;
}

/** The agent's own place for a session. It is looked up at each use, since the agent may make or replace it at any time. */
export class Store {
  /** The store's contents as a plain object. What is done through it is not a read by the agent. */
  readonly view: Container;
  private readonly watchers = new WeakSet<object>();
  private readonly neighbours: string[];
  private isLooking = false;

  constructor(
    private readonly name: string,
    private readonly root: () => unknown,
    private readonly members: string[],
    private readonly listener: { onRead(key: string): void; onWrite(key: string): void },
  ) {
    const read = (key: string): unknown => this.looking(() => get(this.record, key));
    this.view = new Proxy<Container>(
      {},
      {
        get: (_, key) => (typeof key === 'string' && key !== 'toJSON' ? read(key) : undefined),
        has: (_, key) => keysOf(this.record).includes(key as string),
        ownKeys: () => [...new Set(keysOf(this.record))],
        getOwnPropertyDescriptor: (_, key) =>
          key in this.view
            ? { value: read(key as string), writable: true, enumerable: true, configurable: true }
            : undefined,
        set: (_, key, value) => this.write(key as string, value),
        defineProperty: (_, key, { value }) => this.write(key as string, value),
        deleteProperty: (_, key) => this.write(key as string, undefined),
      },
    );
    this.neighbours = keysOf(this.owner);
    const { record, owner } = this;
    if (record !== undefined && record !== null && !isContainer(record))
      throw this.invalid(`is a ${typeof record}. Name the object or Map that holds the session.`);
    if (isContainer(record) && !(record instanceof Map) && !isPlain(record) && keysOf(record).length === 0)
      throw this.invalid('has no public fields. Name the getter or field that holds the session, after a dot.');
    if (isContainer(owner) && !(owner instanceof Map) && !isPlain(owner) && !(members.at(-1)! in owner))
      throw this.missing();
  }

  /** Throws if the agent made a record, and not the one that the contract names. */
  confirm(): void {
    if (!this.record && keysOf(this.owner).some((key) => !this.neighbours.includes(key))) throw this.missing();
  }

  unwritable(key: string): Fault {
    return this.invalid(`does not let ${key} be written. Name the field that holds the session, not a copy of it.`);
  }

  /** Makes the store report the agent's reads and writes of the keys that it now has, and of those `expected`. */
  watch(expected: string[]): void {
    const { record } = this;
    if (!isContainer(record) || this.watchers.has(record)) return;
    if (record instanceof Map) return this.watchMap(record);
    const isFrozen = Object.isFrozen(record) && isPlain(record);
    const watched = isFrozen ? { ...record } : record;
    for (const [key, { enumerable, writable, value }] of Object.entries(Object.getOwnPropertyDescriptors(watched))) {
      if (enumerable && writable && typeof value !== 'function') this.watchKey(watched, key, isFrozen);
    }
    for (const key of isFrozen ? [] : expected) if (!(key in watched)) this.watchKey(watched, key, false);
    if (isFrozen && this.replace(Object.freeze(watched))) this.watchers.add(watched);
  }

  /** A key that is not there yet stays out of the record's list until it is written. */
  private watchKey(record: Container, key: string, isFrozen: boolean): void {
    let value = record[key];
    const set = (next: unknown): void => {
      value = next;
      Reflect.defineProperty(record, key, { enumerable: true });
      if (!this.isLooking) this.listener.onWrite(key);
    };
    Reflect.defineProperty(record, key, {
      get: () => (this.note([key]), value),
      set: isFrozen ? undefined : set,
      configurable: true,
    });
  }

  private watchMap(map: Map<unknown, unknown>): void {
    if (!Object.isExtensible(map)) return;
    this.watchers.add(map);
    for (const method of ['get', 'set', 'entries', 'values', 'forEach', Symbol.iterator] as const) {
      const real = map[method] as (...args: unknown[]) => unknown;
      const value = (...args: unknown[]): unknown => {
        const result = real.apply(map, args);
        if (method !== 'set') this.note(method === 'get' ? [String(args[0])] : keysOf(map));
        else if (!this.isLooking) this.listener.onWrite(String(args[0]));
        return result;
      };
      Object.defineProperty(map, method, { value, writable: true, configurable: true });
    }
  }

  private note(keys: string[]): void {
    if (!this.isLooking) for (const key of keys) this.listener.onRead(key);
  }

  private looking<T>(action: () => T): T {
    const before = this.isLooking;
    this.isLooking = true;
    try {
      return action();
    } finally {
      this.isLooking = before;
    }
  }

  private get owner(): unknown {
    return this.members.length > 0 ? this.members.slice(0, -1).reduce(get, this.root()) : undefined;
  }

  private get record(): unknown {
    return this.members.reduce(get, this.root());
  }

  /** Puts another record in this one's place: under its name, or in the field behind its getter. */
  private replace(next: object): boolean {
    const { owner, record } = this;
    if (!record && owner instanceof Map && /^\d+$/.test(this.members.at(-1)!)) {
      for (const key of [this.members.at(-1), Number(this.members.at(-1))]) owner.set(key, next);
      return Boolean(doubled.add(next));
    }
    const names = record ? keysOf(owner).filter((key) => get(owner, key) === record) : this.members.slice(-1);
    return names.some((key) => key !== '*' && put(owner, key, next) && this.record === next);
  }

  private write(key: string, value: unknown): true {
    const isWritten = this.looking(() => {
      const { record } = this;
      if (put(record, key, value) || (!record && value === undefined)) return true;
      const copy = { ...(record as Container | undefined) };
      put(copy, key, value);
      return (!record || isPlain(record)) && this.replace(record ? Object.freeze(copy) : copy);
    });
    if (!isWritten) throw raise(this.unwritable(key));
    return true;
  }

  private missing(): Fault {
    const last = this.members.at(-1)!;
    return this.invalid(`has nothing under "${last}".${suggest(last, keysOf(this.owner))}`);
  }

  private invalid(cause: string): Fault {
    return new Fault('store-unusable', `agent.store: ${this.name} ${cause}`);
  }
}
