// Turns a line that was heard into a template: the agent's own words, with a placeholder for all that the conversation put in.
import { LIST_SEPARATOR } from '../guess/speech.js';
import { isDateWord } from '../match/date-words.js';
import { NUMBER_WORDS } from '../match/number-words.js';
import { tokensOf } from '../match/shows.js';
import { folded, spansOf, type Span } from '../match/text.js';
import { quoting } from '../notation/template.js';
import type { Spelling } from './spelling.js';

/** Something that a line may quote, and what its placeholder is called. */
export interface Quotable {
  name: string;
  text: string;
}

const WORD = /\{[^{}\s]+\}|[\p{L}\p{N}]+(?:['’]\p{L}+)?/gu;
/** A customer hears these when a value is missing, and the signer must see that. */
const MISSING = /^(undefined|null|None|NaN)$/;

/** Whether the source spells a part of the line together with the word on either side of it. */
function isSpeltInPlace(line: string, start: number, end: number, spelling: Spelling): boolean {
  const before = /[\p{L}\p{N}]+[^\p{L}\p{N}{}]+$/u.exec(line.slice(Math.max(0, start - 40), start))?.[0];
  const after = /^[^\p{L}\p{N}{}]+[\p{L}\p{N}]+/u.exec(line.slice(end, end + 40))?.[0];
  const part = line.slice(start, end);
  return (before !== undefined && spelling.has(before + part)) || (after !== undefined && spelling.has(part + after));
}

function isInLongerNumber(line: string, { start, end }: Span): boolean {
  return /\d[.,:/-]$/.test(line.slice(0, start)) || /^[.,:/-]\d/.test(line.slice(end));
}

function withWholeValues(line: string, quotables: Quotable[], spelling: Spelling): string {
  return quotables.reduce((text, { name, text: value }) => {
    if (!text.toLowerCase().includes(value.toLowerCase())) return text;
    return text.replace(quoting(value, 'giu'), (found, at: number) =>
      isSpeltInPlace(text, at, at + found.length, spelling) ? found : `{${name.replace(/[{}\s]+/g, '_')}}`,
    );
  }, line);
}

/** Replaces what is left of a value that was cut, reformatted or computed. */
function withOtherValues(line: string, quotables: Quotable[], spelling: Spelling): string {
  const spans = spansOf(line, WORD);
  const run = (first: number, length: number): string | undefined =>
    spans[first] && spans[first + length - 1] && line.slice(spans[first].start, spans[first + length - 1]!.end);
  const values = quotables.map(({ text }) => ` ${tokensOf(text).join(' ')} `).join('|');
  const isOfValue = (words: string | undefined): boolean =>
    words !== undefined && !words.includes('{') && values.includes(` ${tokensOf(words).join(' ')}`);
  const separators = spansOf(line, LIST_SEPARATOR);
  const isOwn = spans.map(({ start, end }) => isSpeltInPlace(line, start, end, spelling));
  // A line that comes from a backend or a package has no words in the source, and its words are still its own.
  const isFromSource = isOwn.filter(Boolean).length >= Math.min(3, spans.length / 2);
  const isValue = (at: number): boolean => {
    const word = run(at, 1)!;
    if (word.startsWith('{') || MISSING.test(word)) return false;
    const phrases = [at - 2, at - 1, at].map((first) => run(first, 3));
    if (phrases.some((phrase) => isOfValue(phrase) && !spelling.has(phrase!))) return true;
    if (isOwn[at] || separators.some(({ start, end }) => start < spans[at]!.start && spans[at]!.start < end))
      return false;
    if (!isFromSource) return /\d/.test(word);
    if (isOfValue(word)) return true;
    // A limit or a number of days that code sets is part of what is promised.
    if (/\d/.test(word)) return !spelling.hasConstant(word) || isInLongerNumber(line, spans[at]!);
    return NUMBER_WORDS.has(folded(word)) || !spelling.has(word) || (/\d/.test(line) && isDateWord(word));
  };
  return spans
    .reduceRight(
      (text, { start, end }, at) => (isValue(at) ? `${text.slice(0, start)}{value}${text.slice(end)}` : text),
      line,
    )
    .replace(/\{value\}(?:[^\p{L}\p{N}{}]{0,3}\{value\})+/gu, '{value}');
}

/** `quotables` has the longest first, since one value may hold another. */
export function templateOf(line: string, quotables: Quotable[], spelling: Spelling): string {
  return withOtherValues(withWholeValues(line, quotables, spelling), quotables, spelling);
}
