import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { noScratch, Scratch } from '../system/scratch.js';

/** How many messages may wait in memory. With more, they outlive the young generation and cost more to collect. */
const MOST_HELD = 5000;
const PILES = 256;

function pileOf(key: string): number {
  let hash = 0;
  for (let at = 0; at < key.length; at++) hash = (Math.imul(hash, 31) + key.charCodeAt(at)) >>> 0;
  return hash % PILES;
}

/**
 * Conversations that come in parts. Any of them may go on in the last line, so when there are too many to hold they
 * wait in a temporary file. It is read back a pile at a time, and all the parts of a conversation are in one pile.
 */
export class Piles<T> {
  private open = new Map<string, T>();
  private held = 0;
  private scratch?: Scratch;
  private file?: number;
  private size = 0;
  /** Where in the file each pile's batches lie. */
  private readonly piles = new Map<number, [start: number, length: number][]>();

  /** `join` adds to what was put away first a part that was put away later. `shrink` is called before each is. */
  constructor(
    private readonly join: (whole: T, part: T) => void,
    private readonly shrink?: (part: T) => void,
  ) {}

  /** The part to which this many messages will be added. */
  for(key: string, create: () => T, messages = 1): T {
    if ((this.held += messages) > MOST_HELD && this.open.size > 1) this.putAway();
    let part = this.open.get(key);
    if (!part) this.open.set(key, (part = create()));
    return part;
  }

  private putAway(): void {
    const batches = new Map<number, [string, T][]>();
    for (const entry of this.open) {
      this.shrink?.(entry[1]);
      const pile = pileOf(entry[0]);
      if (!batches.get(pile)?.push(entry)) batches.set(pile, [entry]);
    }
    const written = [...batches].map(([pile, batch]) => {
      const bytes = Buffer.from(JSON.stringify(batch));
      if (!this.piles.has(pile)) this.piles.set(pile, []);
      this.piles.get(pile)!.push([this.size, bytes.length]);
      this.size += bytes.length;
      return bytes;
    });
    this.scratch ??= new Scratch();
    try {
      this.file ??= openSync(join(this.scratch.folder, 'piles'), 'w+');
      writeFileSync(this.file, Buffer.concat(written));
    } catch (error) {
      throw noScratch(error);
    }
    this.open = new Map();
    this.held = 0;
  }

  *whole(): Generator<T> {
    if (this.file === undefined) return yield* this.open.values();
    this.putAway();
    for (const batches of this.piles.values()) {
      const joined = new Map<string, T>();
      for (const [start, length] of batches) {
        const bytes = Buffer.allocUnsafe(length);
        readSync(this.file, bytes, 0, length, start);
        for (const [key, part] of JSON.parse(bytes.toString()) as [string, T][]) {
          const whole = joined.get(key);
          if (whole) this.join(whole, part);
          else joined.set(key, part);
        }
      }
      yield* joined.values();
    }
  }

  discard(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.scratch?.remove();
  }
}
