import { fold } from './words.js';

/**
 * A regular expression whose atoms are whole words, written with their natural accents:
 *
 * - `( | )`, `?`, `{0,3}` and lookarounds are as usual, and spaces only separate words
 * - `*` inside a word stands for any letters: `repet*`
 * - `.` is any one word, and `~3` is up to three; neither crosses punctuation
 * - `^` and `$` are the edges of the sentence, or punctuation
 * - `#` is a placeholder, and `@` the phrase that is being looked for
 *
 * There is no unbounded repetition, so a search takes time in proportion to the text.
 */
export type Pattern = string;

const SYNTAX = /\(\?<?[=!]|\{\d+,\d+\}|~\d+|[\p{L}*]+|\S/gu;
const ANY_WORD = '(?:[^ ,;:]+ )';

function translate(token: string): string {
  if (token === '(') return '(?:';
  if (token === '.') return ANY_WORD;
  if (token === '^') return '(?<=^ |[,;:] )';
  if (token === '$') return '(?=[,;:]|$)';
  if (token.startsWith('~')) return `${ANY_WORD}{0,${token.slice(1)}}?`;
  return /^[\p{L}*,;:#@]/u.test(token) ? `(?:${fold(token).replaceAll('*', '[^ ]{0,20}')} )` : token;
}

/** Tags a pattern, grouping it so that it can be used inside another. */
export function form(parts: TemplateStringsArray, ...inner: Pattern[]): Pattern {
  return `(${String.raw(parts, ...inner)})`;
}

const compiled = new Map<Pattern, RegExp>();

/** Every match in a string made by `toWords`. Patterns compile on first use, so importing them is cheap. */
export function findAll(pattern: Pattern, words: string): RegExpExecArray[] {
  let regExp = compiled.get(pattern);
  if (!regExp) {
    regExp = new RegExp(`(?<= )(?:${(pattern.match(SYNTAX) ?? []).map(translate).join('')})`, 'g');
    compiled.set(pattern, regExp);
  }
  const matches: RegExpExecArray[] = [];
  regExp.lastIndex = 0;
  for (let match = regExp.exec(words); match; match = regExp.exec(words)) {
    matches.push(match);
    if (match[0] === '') regExp.lastIndex++;
  }
  return matches;
}

export function has(pattern: Pattern, words: string): boolean {
  return findAll(pattern, words).length > 0;
}

/** The words after the last match, or all of them. */
export function afterLast(pattern: Pattern, words: string): string {
  const last = findAll(pattern, words).at(-1);
  return last ? words.slice(last.index + last[0].length - 1) : words;
}
