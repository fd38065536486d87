import { escapeRegExp } from '../text/patterns.js';

/** Matches each place where source code spells a value, as a number or inside a string. */
export function literalPattern(value: string): RegExp {
  const isSpellable = value.length >= 3 && !/['"`\\\n]/.test(value);
  return new RegExp(isSpellable ? `(?<![\\w$.])${escapeRegExp(value)}(?![\\w$]|\\.\\d)` : '(?!)', 'g');
}
