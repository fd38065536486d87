import { valueAt } from '../../json/path.js';
import { same, setOwn } from '../../json/values.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { Edit, Sabotage } from '../../model/run.js';
import { raise } from './fault.js';
import { Store } from './store.js';
import { copyOf, toJson } from './to-json.js';

type Container = Record<string, unknown>;

const targets = new WeakMap<object, object>();

/** `structuredClone` refuses a proxy, and production code clones its state. */
export function allowCloning(): void {
  const clone = globalThis.structuredClone;
  globalThis.structuredClone = (value, options) => clone(targets.has(value as object) ? { ...value } : value, options);
}

/** `value` with the edit made, in place where that is possible, so that aliases which a tool holds stay true. */
function edited(value: unknown, path: string[], edit: Edit): unknown {
  const [key, ...rest] = path;
  if (key === undefined) {
    if (toJson(value) !== edit.from) return value;
    if (edit.to === null) return null;
    if (value instanceof Date) return new Date(edit.to as string);
    return typeof value === 'bigint' ? BigInt(edit.to) : edit.to;
  }
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Set) return new Set(edited([...value], path, edit) as unknown[]);
  if (value instanceof Map) {
    for (const [name, part] of value) if (String(name) === key) value.set(name, edited(part, rest, edit));
    return value;
  }
  const before = (value as Container)[key];
  const after = edited(before, rest, edit);
  if (after === before || Reflect.set(value, key, after)) return value;
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: after });
}

/** The state that the tools are given. It notes reads as they happen, and finds writes by comparing. */
export class Session {
  readonly state: Container;
  store: Store | undefined;
  /** The session as it was at the last call of `takeWrites`. */
  seen: JsonObject = {};
  private values: Container;
  private reads = new Set<string>();
  private edits: Edit[] = [];

  constructor(
    private start: JsonObject,
    private readonly sabotage?: Sabotage,
    /** The columns of a database that count as keys. */
    private readonly columns?: () => JsonObject | undefined,
  ) {
    this.values = copyOf(start);
    this.state = new Proxy(this.values, {
      get: (_, key) => {
        const isProbe = key === 'then' || key === 'toJSON' || key in Object.prototype;
        if (typeof key === 'string' && !isProbe) this.reads.add(key);
        return this.values[key as string];
      },
      set: (_, key, value) => {
        setOwn(this.values, key, value);
        // The edit is made at the write, not after the step, since the tool may read the key back to derive another.
        this.applyEdits((edit) => edit.path[0] === key);
        return true;
      },
      has: (_, key) => key in this.values,
      ownKeys: () => Reflect.ownKeys(this.values),
      getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(this.values, key),
      defineProperty: (_, key, descriptor) => Reflect.defineProperty(this.values, key, descriptor),
      deleteProperty: (_, key) => Reflect.deleteProperty(this.values, key),
    });
    targets.set(this.state, this.values);
  }

  /** From now on the session is the agent's own store, with what the session held so far laid over it. */
  moveTo(name: string, root: () => unknown, members: string[]): void {
    const store = (this.store = new Store(name, root, members, {
      onRead: (key) => this.reads.add(key),
      onWrite: (key) => this.applyEdits((edit) => edit.path[0] === key),
    }));
    for (const [key, value] of Object.entries(this.values)) {
      if (!same(toJson(store.view[key]), toJson(value))) store.view[key] = value;
      if (!same(toJson(store.view[key]), toJson(value))) throw store.unwritable(key);
    }
    this.values = store.view;
    this.start = this.snapshot();
  }

  snapshot(): JsonObject {
    const [columns, own] = [this.columns?.(), toJson(this.values, 'session') as JsonObject];
    return columns ? { ...columns, ...own } : own;
  }

  /** Starts a step, in which these edits are made. */
  begin(edits: Edit[]): void {
    this.edits = edits;
    this.store?.watch(edits.map(({ path }) => path[0]!));
    this.takeReads();
  }

  /** Looks at values that may hold the session, which is no read by the agent. */
  unnoticed<T>(look: () => T): T {
    const { reads } = this;
    this.reads = new Set();
    try {
      return look();
    } finally {
      this.reads = reads;
    }
  }

  takeReads(): string[] {
    const reads = [...this.reads];
    this.reads = new Set();
    return reads;
  }

  /** The top-level keys that changed since the last call, with their new values. */
  takeWrites(): JsonObject {
    this.applyEdits(() => true);
    const [before, now] = [this.seen, (this.seen = this.snapshot())];
    const writes: [string, Json][] = [];
    for (const key in now)
      if (!same(now[key], Object.hasOwn(before, key) ? before[key] : null)) writes.push([key, now[key]!]);
    for (const key in before) if (before[key] !== null && !Object.hasOwn(now, key)) writes.push([key, null]);
    return Object.fromEntries(writes);
  }

  /** Calls `action` with a key set for the moment. */
  async supposing<T>(key: string, action: () => T | Promise<T>): Promise<T> {
    const before = Object.getOwnPropertyDescriptor(this.values, key);
    this.values[key] = true;
    try {
      return await action();
    } finally {
      if (before) Object.defineProperty(this.values, key, before);
      else delete this.values[key];
    }
  }

  /** Takes back what was written at the sabotaged path. */
  private undoWrite({ path, rename }: Sabotage): void {
    const at = (root: unknown, parts: string[]): unknown => parts.reduce((owner, part) => Object(owner)[part], root);
    const [owner, key] = [at(this.values, path.slice(0, -1)) as Container | undefined, path.at(-1)!];
    const original = at(this.start, path);
    if (!owner || same(toJson(owner[key]), original)) return;
    if (rename) Reflect.set(owner, rename, owner[key]);
    if (original === undefined) Reflect.deleteProperty(owner, key);
    else Reflect.set(owner, key, copyOf(original));
  }

  private applyEdits(applies: (edit: Edit) => boolean): void {
    if (this.sabotage) this.undoWrite(this.sabotage);
    for (const edit of this.edits.filter(applies)) {
      edited(this.values, edit.path, edit);
      const [key = '', ...rest] = edit.path;
      // If the agent used another record than the contract names, a replay's edits would miss it and the fact would
      // seem lost.
      if (this.store && edit.from !== edit.to && valueAt(toJson(this.values[key]), rest) === edit.from)
        raise(this.store.unwritable(key));
    }
  }
}
