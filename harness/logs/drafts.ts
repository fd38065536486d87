import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { noScratch, Scratch } from '../system/scratch.js';
import type { Draft } from './conversation.js';

/** How many messages may wait in memory. */
const MOST_HELD = 20_000;
const PILES = 256;

function pileOf(key: string): number {
  let hash = 0;
  for (let at = 0; at < key.length; at++) hash = (Math.imul(hash, 31) + key.charCodeAt(at)) >>> 0;
  return hash % PILES;
}

/**
 * The conversations of a file that has one message a line. Any of them may go on in the last line, so when there are
 * too many to hold they wait in temporary files, each conversation always in the same one.
 */
export class Drafts {
  private open = new Map<string, Draft>();
  private held = 0;
  private scratch?: Scratch;
  private readonly piles = new Set<number>();

  /** The draft to which one more message will be added. */
  for(key: string, create: () => Draft): Draft {
    if (++this.held > MOST_HELD && this.open.size > 1) this.putAway();
    let draft = this.open.get(key);
    if (!draft) this.open.set(key, (draft = create()));
    return draft;
  }

  private putAway(): void {
    this.scratch ??= new Scratch();
    const piles = new Map<number, [string, Draft][]>();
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

  *whole(): Generator<Draft> {
    if (!this.scratch) return yield* this.open.values();
    this.putAway();
    for (const pile of this.piles) {
      const joined = new Map<string, Draft>();
      for (const line of readFileSync(join(this.scratch.folder, String(pile)), 'utf8')
        .trimEnd()
        .split('\n')) {
        for (const [key, part] of JSON.parse(line) as [string, Draft][]) {
          const draft = joined.get(key);
          if (!draft) joined.set(key, part);
          else {
            for (const entry of part.entries) draft.entries.push(entry);
            draft.reader = Math.min(draft.reader, part.reader);
          }
        }
      }
      yield* joined.values();
    }
  }

  discard(): void {
    this.scratch?.remove();
  }
}
