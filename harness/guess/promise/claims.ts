import { form } from './form.js';
import type { Context } from './language.js';
import { findAll, has, type Pattern, type Words } from './pattern.js';
import type { Sentence } from './sentences.js';

/** A match that the speaker asserts, with the words on either side. */
export interface Claim {
  before: Words;
  after: Words;
}

/** How many words of context are read, so that an endless sentence costs no more than many short ones. */
export const REACH = 50;

const semicolon = form`;`;
const pause = form`, | :`;

function afterLast(boundaries: Pattern[], words: Words): Words {
  return words.slice(Math.max(...boundaries.map((boundary) => findAll(boundary, words).at(-1)?.end ?? 0)));
}

function isAsserted({ before, after }: Claim, isQuestion: boolean, context: Context): boolean {
  const scope = afterLast([semicolon, context.contrast], before);
  if (has(context.denial, scope) || has(context.doubt, afterLast([pause, context.joiner], scope))) return false;
  return !isQuestion || has(context.purpose, scope) || has(context.tag, after);
}

/** The matches of any of the patterns that are not denied, doubted or merely asked about. */
export function findClaims(patterns: Pattern[], { words, lead, isQuestion }: Sentence, context: Context): Claim[] {
  return patterns
    .flatMap((pattern) => findAll(pattern, words))
    .map(({ start, end }) => ({
      before: start > REACH ? words.slice(start - REACH, start) : [...lead, ...words.slice(0, start)],
      after: words.slice(end, end + REACH),
    }))
    .filter((claim) => isAsserted(claim, isQuestion, context));
}
