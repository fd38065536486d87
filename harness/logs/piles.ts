import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { noScratch, Scratch } from '../system/scratch.js';

/** How many messages may wait in memory. */
const MOST_HELD = 20_000;
const PILES = 256;

function pileOf(key: string): number {
  let hash = 0;
  for (let at = 0; at < key.length; at++) hash = (Math.imul(hash, 31) + key.charCodeAt(at)) >>> 0;
  return hash % PILES;
}

/**
 * Conversations that come in parts. Any of them may go on in the last line, so when there are too many to hold they
 * wait in temporary files, each conversation always in the same one.
 */
export class Piles<T> {
  private open = new Map<string, T>();
  private held = 0;
  private scratch?: Scratch;
  private readonly piles = new Set<number>();

  /** `join` adds to what was put away first a part that was put away later. */
  constructor(private readonly join: (whole: T, part: T) => void) {}

  /** The part to which this many messages will be added. */
  for(key: string, create: () => T, messages = 1): T {
    if ((this.held += messages) > MOST_HELD && this.open.size > 1) this.putAway();
    let part = this.open.get(key);
    if (!part) this.open.set(key, (part = create()));
    return part;
  }

  private putAway(): void {
    this.scratch ??= new Scratch();
    const piles = new Map<number, [string, T][]>();
    for (const entry of this.open) {
      const pile = pileOf(entry[0]);
      if (!piles.get(pile)?.push(entry)) piles.set(pile, [entry]);
    }
    for (const [pile, entries] of piles) {
      const text = `${JSON.stringify(entries)}\n`;
      try {
        appendFileSync(join(this.scratch.folder, String(pile)), text);
      } catch (error) {
        throw noScratch(error);
      }
      this.piles.add(pile);
    }
    this.open = new Map();
    this.held = 0;
  }

  *whole(): Generator<T> {
    if (!this.scratch) return yield* this.open.values();
    this.putAway();
    for (const pile of this.piles) {
      const joined = new Map<string, T>();
      for (const line of readFileSync(join(this.scratch.folder, String(pile)), 'utf8')
        .trimEnd()
        .split('\n')) {
        for (const [key, part] of JSON.parse(line) as [string, T][]) {
          const whole = joined.get(key);
          if (whole) this.join(whole, part);
          else joined.set(key, part);
        }
      }
      yield* joined.values();
    }
  }

  discard(): void {
    this.scratch?.remove();
  }
}
