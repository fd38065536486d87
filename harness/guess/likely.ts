import { wordsOf } from '../text/words.js';

function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const next = [i];
    for (let j = 1; j <= b.length; j++) {
      next[j] = Math.min(row[j]! + 1, next[j - 1]! + 1, row[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1));
    }
    row = next;
  }
  return row[b.length]!;
}

/** From 0 to 2: above 1 for a misspelling, above 0 for names that share a word or its stem. */
export function likeness(a: string, b: string): number {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const [left, right] = [first.join(''), second.join('')];
  const longest = Math.max(left.length, right.length, 1);
  const edits = distance(left, right);
  if (edits <= Math.min(2, Math.ceil(longest / 4))) return 2 - edits / longest;
  const isShared = (word: string): boolean =>
    word.length > 2 &&
    second.some((other) => other === word || (word.length > 4 && other.startsWith(word.slice(0, 5))));
  return first.filter(isShared).length / Math.max(first.length, second.length, 1);
}

/** The candidate that `name` was most likely meant to be. */
export function likely(name: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let score = 0;
  for (const candidate of candidates) {
    const next = likeness(name, candidate);
    if (next > score) [best, score] = [candidate, next];
  }
  return best;
}

/** The candidate that `name` differs from by a slip, and not only by being on the same subject. */
export function misspelling(name: string, candidates: Iterable<string>): string | undefined {
  const meant = likely(
    name,
    [...candidates].filter((other) => other !== name),
  );
  return meant !== undefined && likeness(name, meant) >= 1 ? meant : undefined;
}

/** A sentence to append to a message about an unknown name. */
export function suggest(name: string, candidates: readonly string[]): string {
  const guess = likely(name, candidates);
  if (guess !== undefined) return ` Did you mean "${guess}"?`;
  return candidates.length > 0 ? ` Choose from: ${candidates.join(', ')}.` : '';
}
