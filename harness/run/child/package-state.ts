import { types } from 'node:util';

/** As deep as the models of a default connection. */
const DEEPEST = 4;
const MOST_OBJECTS = 2000;

const keysOf = (holder: object): unknown[] =>
  holder instanceof Map || holder instanceof Set ? [...holder.keys()] : Object.keys(holder);

function remove(holder: object, key: unknown): void {
  if (holder instanceof Map || holder instanceof Set) holder.delete(key);
  else if (Array.isArray(holder)) holder.length = Math.min(holder.length, Number(key));
  else Reflect.deleteProperty(holder, key as string);
}

/**
 * What the agent's modules register in packages, such as a model or a metric. A package is loaded once and the modules
 * for each run, so a second run would find its names taken.
 */
export class PackageState {
  private readonly known = new Map<object, Set<unknown>>();
  private hasLoaded = false;
  private isNeeded = false;

  /** Notes what a package holds before any of the agent's code has used it. */
  note(exports: object): void {
    const queue: [unknown, number][] = [[exports, 0]];
    for (const [value, depth] of queue) {
      const holder = value as object;
      if (typeof value !== 'object' || value === null || this.known.has(holder) || types.isProxy(value)) continue;
      if (holder === globalThis || holder === process || ArrayBuffer.isView(holder)) continue;
      this.known.set(holder, new Set(keysOf(holder)));
      // A getter may load a whole module.
      for (const { value: member } of depth < DEEPEST ? Object.values(Object.getOwnPropertyDescriptors(holder)) : [])
        if (typeof member === 'object' && queue.length < MOST_OBJECTS) queue.push([member, depth + 1]);
    }
  }

  /** Loads the agent's modules. What a package keeps may be a cache that it relies on, so it is cleared only once a load has failed. */
  async around(load: () => Promise<void>): Promise<void> {
    if (this.isNeeded) this.restore();
    try {
      await load();
    } catch (error) {
      if (!this.hasLoaded || this.isNeeded) throw error;
      this.isNeeded = true;
      return this.around(load);
    }
    this.hasLoaded = true;
  }

  private restore(): void {
    for (const [holder, keys] of this.known) for (const key of keysOf(holder)) if (!keys.has(key)) remove(holder, key);
  }
}
