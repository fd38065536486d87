import type { Json, Scalar } from '../model/json.js';
import { mapLeaves } from './json.js';
import { readingsOf } from './readings.js';
import { shows } from './shows.js';
import { escapeRegExp, unique } from './text.js';

const ISO_DATE = /^\d{4}-\d\d-\d\d(?=$|T)/;
const WRITTEN_DATE =
  /\b(\d\d?(st|nd|rd|th)?[ ./-]+(of |de )?(\d\d?|\p{L}+)|\p{L}+\.? \d\d?(st|nd|rd|th)?)[ ,./-]+(de )?\d{4}\b/gu;
const DIGIT_NAMES = ['zero|oh', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];
const GAP = '[^\\p{L}\\p{N}\\n]';
/** Scripts without case may also have no spaces, and so no edge of a word to look for. */
const CASED = '\\p{LC}';
/** A longer secret is a document, and too much for a regular expression. */
const LONGEST_PATTERN = 200;
const MOST_REMEMBERED = 1000;

/** A value of the same shape that says nothing else about the secret. */
export function standIn(value: Scalar): Scalar {
  if (typeof value === 'boolean') return value;
  const mask = (digit: string, letter: string): string =>
    String(value).replace(/[\p{L}\p{N}]/gu, (char) => {
      if (/\p{N}/u.test(char)) return digit;
      return /\p{Lu}/u.test(char) ? letter.toUpperCase() : letter;
    });
  if (typeof value === 'string' && ISO_DATE.test(value)) {
    return mask('0', 'x').replace(/^.{10}(x?)(.*)/i, (_, time, rest: string) => {
      const day = value.startsWith('1900-01-01') ? '1900-01-02' : '1900-01-01';
      return time ? `${day}T${rest.replace(/X$/, 'Z')}` : day;
    });
  }
  const first = mask(typeof value === 'number' ? '1' : '0', 'x');
  const masked = first === String(value) ? mask('9', 'y') : first;
  return typeof value === 'number' ? Number(masked) : masked;
}

export interface Redactor {
  text(text: string): string;
  json<T>(value: T): T;
}

/** Finds a secret as it is written or spelt out, but not across or inside ordinary words, amounts and dates. */
function sourceFor(secret: string): string[] {
  const words = secret.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const chars = [...words.join('')];
  if (chars.length < 3) return secret.length < 3 && !/[\u3040-\ud7af]{2}/.test(secret) ? [] : [escapeRegExp(secret)];
  const spoken = chars.map((char) => (/\d/.test(char) ? `(?:${char}|${DIGIT_NAMES[Number(char)]})` : char));
  if (chars.length >= 6 && /\d/.test(secret)) return [spoken.join(`${GAP}{0,3}`)];
  const forms = `(?:${words.join(`${GAP}{0,3}`)}|${spoken.join(`${GAP}{1,3}`)})`;
  if (/^\d+$/.test(words.join(''))) return [`(?<!\\d)(?:${forms}|${chars.join(' ?')})(?!\\d|-\\d\\d-\\d\\d(?!\\d))`];
  return [`(?<!${CASED})${forms}(?!${CASED})`];
}

/** Replaces each of the secrets, plain or encoded, wherever it turns up. */
export function createRedactor(secrets: Iterable<Scalar>): Redactor {
  const values = unique([...secrets].filter((secret) => typeof secret !== 'boolean').map(String));
  if (values.length === 0) return { text: (text) => text, json: (value) => value };
  values.sort((a, b) => b.length - a.length);
  const long = values.filter((value) => value.length > LONGEST_PATTERN);
  const sources = values.slice(long.length).flatMap(sourceFor);
  const hex = values
    .slice(long.length)
    .flatMap((value) => (value.length < 4 ? [] : Buffer.from(value).toString('hex')));
  const exact = values
    .slice(long.length)
    .filter((value) => /[^\p{L}\p{N}]{4}/u.test(value))
    .map(escapeRegExp);
  const pattern = new RegExp([...exact, ...sources, ...hex].join('|') || '(?!)', 'giu');
  const dates = values.filter((value) => ISO_DATE.test(value));
  const mask = (found: string): string => String(standIn(found));
  // Decoding is slow, and the same few words come up on every path.
  const hiding = new Map<string, boolean>();
  const hidesOne = (run: string): boolean => {
    if (hiding.size > MOST_REMEMBERED) hiding.clear();
    if (!hiding.has(run))
      hiding.set(
        run,
        readingsOf(run).some((text, at) => at > 0 && text.search(pattern) >= 0),
      );
    return hiding.get(run)!;
  };
  const text = (original: string): string =>
    long
      .reduce((rest, value) => rest.replaceAll(value, mask), original)
      .replace(pattern, mask)
      .replace(/[\w%+/.~-]{4,}/g, (run) => (hidesOne(run) ? mask(run) : run))
      .replace(WRITTEN_DATE, (date) => (dates.some((secret) => shows(date, secret)) ? mask(date) : date));
  const keys = (value: Json): Json => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(keys);
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [/\d/.test(key) ? text(key) : key, keys(part)]),
    );
  };
  const leaf = (value: Scalar): Scalar => {
    if (typeof value === 'string') return text(value);
    return text(String(value)) === String(value) ? value : standIn(value);
  };
  return { text, json: <T>(value: T) => keys(mapLeaves(value as Json, leaf)) as T };
}
