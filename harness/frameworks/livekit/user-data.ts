import { EventEmitter } from 'node:events';
import { isServiceClass } from '../../guess/variables.js';
import { isInert } from '../shared/inert.js';
import { isAgent } from './sdk.js';

type Table = Record<string, unknown>;

const MAX_DEPTH = 6;

const isTable = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** Whether a value is a part of the program, and no part of the conversation. */
function isLive(value: unknown, depth = 0): boolean {
  if (typeof value === 'function') return true;
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return false;
  if (isInert(value) || isAgent(value) || value instanceof EventEmitter || value instanceof Promise) return true;
  if ('waitForParticipant' in value || isServiceClass(value.constructor?.name ?? '')) return true;
  const parts = value instanceof Map || value instanceof Set ? [...value.values()] : Object.values(value);
  return parts.length > 0 && parts.every((part) => isLive(part, depth + 1));
}

/** Keeps the live values in `owner` out of its JSON. */
function hideLive(owner: object, depth = 0): void {
  for (const [key, { value, enumerable }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
    if (!enumerable || typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) continue;
    if (isLive(value)) Reflect.defineProperty(owner, key, { enumerable: false });
    else if (depth < MAX_DEPTH) hideLive(value as object, depth + 1);
  }
}

/** The contract's value, filled out with the agent's own. A class instance keeps its methods. */
function overlaid(own: unknown, given: unknown): unknown {
  if (!isTable(given) || typeof own !== 'object' || own === null || Array.isArray(own)) return given;
  for (const [key, part] of Object.entries(given)) Reflect.set(own, key, overlaid((own as Table)[key], part));
  return own;
}

/**
 * Makes the agent's own `userData` object a view of the recorded session. It is not swapped for the session,
 * since closures and agents hold it too, and its class may have methods and private fields.
 */
export class UserData {
  readonly view: Table;
  private readonly linked = new Set<string>();

  /** What `state` holds already wins over the object's own values, unless the object `replaces` an earlier one. */
  constructor(
    given: object,
    private readonly state: Table,
    replaces = false,
  ) {
    const own = Object.entries(given);
    this.view = (Object.isExtensible(given) ? given : Object.create(Object.getPrototypeOf(given))) as Table;
    if (replaces) for (const key of Object.getOwnPropertyNames(state)) delete state[key];
    for (const [key, value] of own) this.write(key, key in state ? overlaid(value, state[key]) : value);
    const parent = (Object.getPrototypeOf(given) ?? {}) as object;
    const isInherited = (key: string | symbol): key is symbol => typeof key === 'symbol' || key in parent;
    // A key that the object does not have yet is looked for on its prototype.
    const missing = new Proxy(Object.create(parent) as object, {
      get: (_, key, self) => {
        if (isInherited(key)) return Reflect.get(parent, key, self);
        if (this.linked.delete(key)) delete state[key];
        return state[key];
      },
      set: (_, key, value, self) =>
        isInherited(key) || self !== this.view ? Reflect.set(parent, key, value, self) : this.write(key, value),
    });
    Object.setPrototypeOf(this.view, missing);
    this.sync();
  }

  /** Catches up with what accessors cannot see: deleted keys, keys set on the session, and nested services. */
  sync(): void {
    for (const key of this.linked) {
      if (Object.hasOwn(this.view, key)) continue;
      this.linked.delete(key);
      delete this.state[key];
    }
    for (const key of Object.getOwnPropertyNames(this.state)) this.link(key);
    hideLive(this.state);
  }

  private write(key: string, value: unknown): true {
    this.state[key] = value;
    if (isLive(value)) Object.defineProperty(this.state, key, { enumerable: false });
    this.link(key);
    return true;
  }

  private link(key: string): void {
    if (this.linked.has(key)) return;
    this.linked.add(key);
    Object.defineProperty(this.view, key, {
      get: () => this.state[key],
      set: (value) => void this.write(key, value),
      enumerable: true,
      configurable: true,
    });
  }
}
