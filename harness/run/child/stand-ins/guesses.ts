import type { Guess, OpenEnd } from '../../../model/run.js';
import type { Condition } from '../../protocol.js';
import { partOf } from './stand-in.js';

/** A loop that waits for a stand-in to change would never end, so its condition is then taken each way in turn. */
const MOST_ALIKE = 8;

const COMPARISONS: Record<string, (a: never, b: never) => boolean> = {
  '===': (a, b) => a === b,
  '!==': (a, b) => a !== b,
  /* eslint-disable eqeqeq -- These are the agent's own operators. */
  '==': (a, b) => a == b,
  '!=': (a, b) => a != b,
  /* eslint-enable eqeqeq */
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** Takes the conditions that rest on a stand-in, and keeps a list of them. */
export class Guesses {
  readonly made: Guess[] = [];
  /** The real texts that were compared with a stand-in. */
  readonly compared = new Set<string>();
  /** The last branch on real values that led past work which is awaited. */
  skipped: OpenEnd | undefined;
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly conditions: Record<string, Condition>,
    /** By their text. */
    private readonly pinned: Record<string, boolean>,
    private readonly run: { step(): number; isMadeUp(value: unknown): boolean },
  ) {}

  guess(id: string, usual?: boolean): boolean {
    const { text, guess, file, line } = this.conditions[id]!;
    const step = this.run.step();
    const key = `${step} ${id}`;
    const count = this.counts.set(key, (this.counts.get(key) ?? 0) + 1).get(key)!;
    const isPinned = Object.hasOwn(this.pinned, text);
    const took = isPinned ? this.pinned[text]! : (usual ?? guess);
    if (count === 1 && !isPinned) this.made.push({ text, took, step, file, line });
    return count > MOST_ALIKE && count % 2 === 1 ? !took : took;
  }

  test(id: string, value: unknown): unknown {
    const part = partOf(value);
    if (!part) return value;
    if (part.call) part.call.isUsed = true;
    const took = this.guess(id, part.truth);
    part.truth ??= took;
    return took;
  }

  /** A list, or an empty one if it is a stand-in that is guessed to have found nothing. */
  list(id: string, value: unknown): unknown {
    return partOf(value) && !this.guess(id) ? [] : value;
  }

  compare(id: string, left: unknown, operator: string, right: unknown): boolean {
    const isGuessed = [left, right].some((side) => partOf(side)) || this.isUnsettled(left, right);
    for (const side of isGuessed ? [left, right] : [])
      if (typeof side === 'string' && !this.run.isMadeUp(side)) this.compared.add(side);
    for (const side of [left, right]) if (partOf(side)?.call) partOf(side)!.call!.isUsed = true;
    return isGuessed ? this.guess(id) : COMPARISONS[operator]!(left as never, right as never);
  }

  /** `skips` is the outcome that leads past the work. */
  branch(id: string, value: unknown): unknown {
    const { text, guess: skips, file, line } = this.conditions[id]!;
    if (Boolean(value) === skips)
      this.skipped = { cause: `\`${text}\` was ${skips}, so it passed over code that may send`, at: { file, line } };
    return value;
  }

  /** Nobody has connected or been configured in a run, so a list of whom to tell may be empty only here. */
  loop(id: string, items: unknown): unknown {
    const { text, file, line } = this.conditions[id]!;
    const isEmpty = !partOf(items) && (Object(items).length ?? Object(items).size ?? 0) === 0;
    if (isEmpty)
      this.skipped = { cause: `\`${text}\` had no items, so it passed over code that may send`, at: { file, line } };
    return items;
  }

  /** A made-up text is there, but what it equals is not known. */
  private isUnsettled(left: unknown, right: unknown): boolean {
    const sides = [left, right];
    return sides.every((side) => typeof side === 'string' && side !== '') && sides.some(this.run.isMadeUp);
  }
}
