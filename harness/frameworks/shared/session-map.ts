import { seed } from './seed.js';
import type { State } from './suppose.js';

/** Mastra's own entries, such as the thread's id, are no facts. */
const RESERVED = /^(mastra__|__mastra|MastraMemory$)/;

/** A map whose entries are the session's. */
class SessionMap extends Map<string, unknown> {
  declare state: State;

  override get(key: string): unknown {
    return RESERVED.test(key) ? super.get(key) : this.state[key];
  }

  override has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  override set(key: string, value: unknown): this {
    if (RESERVED.test(key)) super.set(key, value);
    else this.state[key] = value;
    return this;
  }

  override delete(key: string): boolean {
    return super.delete(key) || (Object.hasOwn(this.state, key) && delete this.state[key]);
  }

  override clear(): void {
    for (const key of this.keys()) this.delete(key);
  }

  override get size(): number {
    return [...this.keys()].length;
  }

  override keys(): MapIterator<string> {
    return [...Object.getOwnPropertyNames(this.state), ...super.keys()].values();
  }

  override values(): MapIterator<unknown> {
    return new Map(this.entries()).values();
  }

  override entries(): MapIterator<[string, unknown]> {
    return [...this.keys()].map((key): [string, unknown] => [key, this.get(key)]).values();
  }

  override forEach(visit: (value: unknown, key: string, map: Map<string, unknown>) => void): void {
    new Map(this.entries()).forEach(visit);
  }

  override [Symbol.iterator](): MapIterator<[string, unknown]> {
    return this.entries();
  }
}

/** Moves what a map holds into the session, and keeps it there from now on. Whoever holds the map sees no change. */
export function keepInSession(map: Map<string, unknown>, state: State): void {
  if (map instanceof SessionMap) return;
  for (const [key, value] of map) {
    if (RESERVED.test(key)) continue;
    seed(state, key, value);
    map.delete(key);
  }
  Object.defineProperty(Object.setPrototypeOf(map, SessionMap.prototype), 'state', { value: state });
}
