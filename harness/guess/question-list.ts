// Which of a contract's questions an agent's own list names.
import { listOf, unique } from '../json/lists.js';
import { textsIn } from '../json/values.js';
import { tokensOf } from '../match/shows.js';
import type { Question } from '../model/contract.js';
import type { Json } from '../model/json.js';

const BETWEEN_ENTRIES = /[,;|\n•·]|(?<=\?)/;
const BEFORE_THE_LAST = / and /;
const NOTHING = /^(|none|nothing|n a)$/;
/** A question's own words may hold separators, and so be cut into this many pieces. */
const MOST_PIECES = 6;

export interface Listed {
  ids: string[];
  /** Some entry names no question. It may be one under a name that the contract does not give. */
  hasOthers: boolean;
}

export type ListReader = (list: Json) => Listed;

const plain = (text: string): string => tokensOf(text).join(' ');

/** Reads a text of entries, or a list of them. An entry names a question by its id, its `ask` or its `listedAs`. */
export function listReader(questions: Record<string, Question>): ListReader {
  const byName = new Map<string, string[]>();
  for (const [id, { ask, listedAs }] of Object.entries(questions))
    for (const name of [id, ask, ...listOf(listedAs)].map(plain)) byName.set(name, [...(byName.get(name) ?? []), id]);

  /** `undefined` if it is neither a name, a pair of names, nor a way to say that the list is empty. */
  const idsOf = (entry: string): string[] | undefined => {
    const pair = entry.replace(/^and /, '').split(BEFORE_THE_LAST);
    const ids = pair.every((name) => byName.has(name)) ? pair.flatMap((name) => byName.get(name)!) : undefined;
    return byName.get(entry) ?? ids ?? (NOTHING.test(entry) ? [] : undefined);
  };

  const entriesOf = (text: string): string[] => {
    const pieces = text.split(BETWEEN_ENTRIES).map(plain).filter(Boolean);
    const entries: string[] = [];
    for (let at = 0; at < pieces.length;) {
      const run = pieces.slice(at, at + MOST_PIECES);
      const isOneName = (some: string[]): boolean => byName.has(some.join(' ')) && !some.every(idsOf);
      while (run.length > 1 && !isOneName(run)) run.pop();
      entries.push(run.join(' '));
      at += run.length;
    }
    return entries;
  };

  return (list) => {
    // An entry that is an object may have an id, a label and more, and any one of them names it.
    const entries =
      typeof list === 'string'
        ? entriesOf(list).map((entry) => [entry])
        : Object.values(list ?? {}).map((entry: Json) => textsIn(entry).map(plain));
    const named = entries.map((texts) => texts.map(idsOf));
    return {
      ids: unique(named.flat().flatMap((ids) => ids ?? [])),
      hasOthers: named.some((texts) => !texts.some(Boolean)),
    };
  };
}
