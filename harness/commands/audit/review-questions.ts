import { listOf } from '../../json/lists.js';
import { tokensOf } from '../../match/shows.js';
import type { Spec } from '../../model/contract.js';

/** A question as it is compared: without case, accents, spacing or punctuation. */
export function questionKey(text: string): string {
  return tokensOf(text).join('');
}

/** Gives the id of the listed question that a text is. A name that two questions share is neither's. */
export function questionFinder({ questions }: Spec): (text: string) => string | undefined {
  const entries = Object.entries(questions);
  const ids = new Map<string, string | undefined>();
  const ranks = [
    entries.map(([id]) => [id, id] as const),
    entries.flatMap(([id, { ask, listedAs }]) => [ask, ...listOf(listedAs)].map((name) => [name, id] as const)),
    entries.flatMap(([id, { spokenAs }]) => listOf(spokenAs).map((name) => [name, id] as const)),
  ];
  for (const names of ranks.reverse()) {
    const rank = new Map<string, string | undefined>();
    for (const [name, id] of names) {
      const key = questionKey(name);
      rank.set(key, rank.has(key) && rank.get(key) !== id ? undefined : id);
    }
    for (const [key, id] of rank) if (key) ids.set(key, id);
  }
  return (text) => ids.get(questionKey(text));
}
