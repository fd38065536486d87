import { unique } from '../json/lists.js';
import { mapLeaves } from '../json/values.js';
import type { Json, Scalar } from '../model/json.js';
import { escapeRegExp } from '../text/patterns.js';
import { readingsOf } from './readings.js';
import { charactersOf, spelledSpans, type Span } from './said.js';
import { folded, shows } from './shows.js';

const ISO_DATE = /^\d{4}-\d\d-\d\d(?=$|T)/;
const WRITTEN_DATE =
  /\b(\d\d?(st|nd|rd|th)?[ ./-]+(of |de )?(\d\d?|\p{L}+)|\p{L}+\.? \d\d?(st|nd|rd|th)?)[ ,./-]+(de )?\d{4}\b/gu;
const NOT_ASCII = /[^\0-\x7f]/;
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

export function isStandIn(value: Scalar): boolean {
  return /^[^\p{L}\p{N}]*[01xX][01xX\W]*$/u.test(String(value));
}

export interface Redactor {
  text(text: string): string;
  json<T>(value: T): T;
}

/** Finds a secret as it is written or spaced out, but not across or inside ordinary words, amounts and dates. */
function sourceFor(secret: string): string[] {
  const words = secret.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const chars = [...words.join('')];
  if (chars.length < 3) return secret.length < 3 && !/[\u3040-\ud7af]{2}/.test(secret) ? [] : [escapeRegExp(secret)];
  if (chars.length >= 6 && /\d/.test(secret)) return [chars.join(`${GAP}{0,3}`)];
  const forms = `(?:${words.join(`${GAP}{0,3}`)}|${chars.join(`${GAP}{1,3}`)})`;
  // `shows` also reads it as a number, with its thousands set apart.
  const grouped = chars.join('').replace(/\B(?=(\d{3})+$)/g, "[.,'’]");
  if (/^\d+$/.test(words.join('')))
    return [`(?<!\\d)(?:${forms}|${chars.join(' ?')}|${grouped})(?!\\d|-\\d\\d-\\d\\d(?!\\d))`];
  return [`(?<!${CASED})${forms}(?!${CASED})`];
}

/** Where a pattern matches a text once that is folded, as `shows` compares it. */
function foldedSpans(text: string, pattern: RegExp): Span[] {
  const places: Span[] = [];
  const plain = text.replace(/\P{M}\p{M}*|\p{M}+/gu, (char, start: number) => {
    const form = folded(char);
    for (let at = 0; at < form.length; at++) places.push({ start, end: start + char.length });
    return form;
  });
  return [...plain.matchAll(pattern)].map(({ 0: found, index }) => ({
    start: places[index]!.start,
    end: places[index + found.length - 1]!.end,
  }));
}

/** Each span is masked from the text as it was, so that spans which overlap do not mask one another's stand-ins. */
function withSpansMasked(text: string, spans: Span[]): string {
  let [masked, from] = ['', 0];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (end <= from) continue;
    masked += text.slice(from, start) + String(standIn(text.slice(Math.max(start, from), end)));
    from = end;
  }
  return masked + text.slice(from);
}

/** Replaces each of the secrets, plain or encoded, wherever it turns up. */
export function createRedactor(secrets: Iterable<Scalar>): Redactor {
  const values = unique([...secrets].filter((secret) => typeof secret !== 'boolean').map(String));
  if (values.length === 0) return { text: (text) => text, json: (value) => value };
  values.sort((a, b) => b.length - a.length);
  const long = values.filter((value) => value.length > LONGEST_PATTERN);
  const short = values.slice(long.length);
  const sources = short.flatMap(sourceFor);
  const codes = short.map(charactersOf).filter((code) => code.length >= 3);
  const hex = short.flatMap((value) => (value.length < 4 ? [] : Buffer.from(value).toString('hex')));
  const exact = short.filter((value) => /[^\p{L}\p{N}]{4}/u.test(value)).map(escapeRegExp);
  const pattern = new RegExp([...exact, ...sources, ...hex].join('|') || '(?!)', 'giu');
  const hasAccents = short.some((value) => NOT_ASCII.test(value));
  const foldedPattern = hasAccents
    ? new RegExp(short.map(folded).flatMap(sourceFor).join('|') || '(?!)', 'gu')
    : pattern;
  const dates = values.filter((value) => ISO_DATE.test(value));
  const mask = (found: string): string => String(standIn(found));
  // Decoding is slow, and the same few words come up on every path.
  const hiding = new Map<string, boolean>();
  const hidesOne = (run: string): boolean => {
    if (hiding.size > MOST_REMEMBERED) hiding.clear();
    if (!hiding.has(run))
      hiding.set(
        run,
        readingsOf(run).some((text, at) => at > 0 && spansIn(text).length > 0),
      );
    return hiding.get(run)!;
  };
  const spansIn = (text: string): Span[] => [
    ...[...text.matchAll(pattern)].map(({ 0: found, index: start }) => ({ start, end: start + found.length })),
    ...(hasAccents || NOT_ASCII.test(text) ? foldedSpans(text, foldedPattern) : []),
    ...spelledSpans(text, codes),
  ];
  const plainly = (text: string): string => withSpansMasked(text, spansIn(text));
  const text = (original: string): string =>
    plainly(long.reduce((rest, value) => rest.replaceAll(value, mask), original))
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
