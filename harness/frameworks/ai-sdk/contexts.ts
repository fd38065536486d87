import type { ToolContext } from '../../model/framework.js';
import { seed } from '../shared/seed.js';
import { keepInSession } from '../shared/session-map.js';
import type { State } from '../shared/suppose.js';

/**
 * Makes the app's own context objects views of the session, in place, so that its closures and methods see it too.
 * Version 7 gives each tool its own object, and what is written to one must not turn up in another.
 */
export class Contexts {
  /** Each object's own values, for the keys whose value in the session is another object's. */
  private readonly linked = new Map<object, State>();
  private readonly holders = new Map<string, Set<object>>();
  private readonly given: Set<string>;

  constructor(private readonly context: ToolContext) {
    this.given = new Set(Object.keys(context.state));
  }

  link(value: unknown): unknown {
    if (value === this.context || value === this.context.state) return this.context.state;
    if (typeof value !== 'object' || value === null || !Object.isExtensible(value)) return value;
    if (value instanceof Map) keepInSession(value, this.context.state);
    else if (!this.linked.has(value) && !Array.isArray(value)) this.adopt(value);
    return value;
  }

  /** Lists the keys that a journey has set on each object, for code that spreads it. */
  refresh(): void {
    const keys = Object.keys(this.context.state).filter((key) => !this.holders.has(key));
    for (const owner of this.linked.keys())
      for (const key of keys) if (!Object.hasOwn(owner, key)) this.forward(owner, key);
  }

  private adopt(owner: object): void {
    const { state } = this.context;
    const own: State = {};
    this.linked.set(owner, own);
    for (const [key, { value, writable, configurable }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (!writable || !configurable || typeof value === 'function') continue;
      const holders = this.holders.get(key) ?? new Set();
      if (holders.size === 0) seed(state, key, value);
      // Two lists that are only equal stay apart, as a change inside one does not show in the other.
      const shared = [state[key], ...[...holders].map((holder) => this.linked.get(holder)![key])];
      if (holders.size === 0 || shared.includes(value)) holders.add(owner);
      if (!this.given.has(key)) this.holders.set(key, holders);
      own[key] = value;
      this.forward(owner, key);
    }
    // A key that the object lacks is looked for in its prototype. A proxy in front of it would break `structuredClone`.
    const missing: ProxyHandler<object> = {
      get: (base, key, self) => {
        if (typeof key === 'symbol' || key in base) return Reflect.get(base, key, self);
        const isAbsent = this.holders.has(key) && !Object.hasOwn(owner, key);
        return isAbsent ? undefined : this.read(owner, key);
      },
      set: (base, key, value, self) => {
        if (typeof key === 'symbol' || key in base || self !== owner) return Reflect.set(base, key, value, self);
        this.forward(owner, key);
        this.write(owner, key, value);
        return true;
      },
    };
    Object.setPrototypeOf(owner, new Proxy(Object.create(Object.getPrototypeOf(owner)), missing));
  }

  private forward(owner: object, key: string): void {
    Object.defineProperty(owner, key, {
      get: () => this.read(owner, key),
      set: (value) => this.write(owner, key, value),
      enumerable: true,
      configurable: true,
    });
  }

  private read(owner: object, key: string): unknown {
    return (this.holders.get(key)?.has(owner) === false ? this.linked.get(owner)! : this.context.state)[key];
  }

  private write(owner: object, key: string, value: unknown): void {
    const { state } = this.context;
    const before: unknown = Object.getOwnPropertyDescriptor(state, key)?.value;
    for (const other of this.holders.get(key) ?? this.linked.keys()) this.linked.get(other)![key] = before;
    this.holders.set(key, new Set([owner]));
    state[key] = value;
  }

  /** Takes the keys that a tool deleted from its object out of the session, unless another object has them. */
  prune(): void {
    for (const [key, holders] of this.holders) {
      if ([...holders].some((owner) => Object.hasOwn(owner, key))) continue;
      delete this.context.state[key];
      const [owner, own] = [...this.linked].find(([other]) => Object.hasOwn(other, key)) ?? [];
      if (owner) this.write(owner, key, own![key]);
      else this.holders.delete(key);
    }
  }
}
