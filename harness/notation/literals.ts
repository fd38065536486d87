import type { LiteralEdit } from '../model/run.js';
import { escapeRegExp } from '../text/patterns.js';

/** Matches each place where source code spells a value, as a number or inside a string. */
export function literalPattern(value: string): RegExp {
  const isSpellable = value.length >= 3 && !/['"`\\\n]/.test(value);
  return new RegExp(isSpellable ? `(?<![\\w$.])${escapeRegExp(value)}(?![\\w$]|\\.\\d)` : '(?!)', 'g');
}

export function withLiterals(text: string, edits: LiteralEdit[]): string {
  // From the last place back, so that an edit leaves the count of those before it as it was.
  return edits
    .toSorted((a, b) => b.nth - a.nth)
    .reduce((edited, { from, to, nth }) => {
      let count = 0;
      return edited.replace(literalPattern(from), (found) => (count++ === nth ? to : found));
    }, text);
}
