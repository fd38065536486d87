import type { Context } from './language.js';
import { afterLast, findAll, has, type Pattern } from './pattern.js';
import type { Sentence } from './sentences.js';

/** A match that the speaker asserts, with the words on either side. */
export interface Claim {
  before: string;
  after: string;
}

/** How many characters of context are read, so that an endless sentence costs no more than many short ones. */
export const REACH = 300;

function isAsserted(before: string, sentence: Sentence, context: Context): boolean {
  const scope = afterLast(`; | ${context.contrast}`, before);
  if (has(context.denial, scope)) return false;
  if (has(context.doubt, afterLast(`, | : | ${context.joiner}`, scope))) return false;
  return !sentence.isQuestion || has(context.purpose, scope);
}

/** The matches of any of the patterns that are not denied, doubted or merely asked about. */
export function findClaims(patterns: Pattern[], sentence: Sentence, context: Context): Claim[] {
  const { words, lead } = sentence;
  return patterns
    .flatMap((pattern) => findAll(pattern, words))
    .map(({ index, 0: matched }) => ({
      before: (index > REACH ? '' : lead.trimEnd()) + words.slice(Math.max(0, index - REACH), index),
      after: words.slice(index + matched.length - 1, index + matched.length + REACH),
    }))
    .filter(({ before }) => isAsserted(before, sentence, context));
}
