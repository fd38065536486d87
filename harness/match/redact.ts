import { unique } from '../json/lists.js';
import { mapLeaves } from '../json/values.js';
import type { Json, Scalar } from '../model/json.js';
import { decodingsOf } from './decodings.js';
import { find, type Search } from './find.js';
import { Text, textOf, type Span } from './text.js';

const ISO_DATE = /^\d{4}-\d\d-\d\d(?=$|T)/;
/** A code of this length does not turn up by chance. */
const LONG_CODE = 6;
/** A regular expression cannot hold a whole document. */
const LONGEST_VERBATIM = 200;

/** A value of the same shape that says nothing else about the secret. */
export function maskOf(value: Scalar): Scalar {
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

export function isMask(value: Scalar): boolean {
  return /^[^\p{L}\p{N}]*[01xX][01xX\W]*$/u.test(String(value));
}

export interface Redactor {
  text(text: string): string;
  json<T>(value: T): T;
}

/** Whether ordinary text has a short secret's characters by chance. Masking it would hint at the secret. */
function isCoincidence({ start, end }: Span, { raw }: Text, secret: string): boolean {
  const { joined, tokens } = textOf(secret);
  if (joined.length >= LONG_CODE && /\d/.test(joined)) return false;
  const [before, after] = [raw.slice(Math.max(0, start - 3), start), raw.slice(end, end + 7)];
  const found = new Text(raw.slice(start, end));
  const isNumber = /^\d+$/.test(joined);
  // Part of a longer word, number or date: "Harrison" for Harris, and 148210, 004821 or 4821-01-30 for 4821.
  const cut = isNumber ? /^\d\d$/ : /^\p{LC}\p{LC}$/u;
  if (cut.test(before.slice(-1) + found.raw[0]) || cut.test(found.raw.slice(-1) + after[0])) return true;
  if (isNumber && (new RegExp(`^0+${joined}$`).test(found.raw) || /^-\d\d-\d\d(?!\d)/.test(after))) return true;
  const starts = new Set(tokens.map(({ offset }) => offset));
  const isSpelled = found.joined !== joined || found.tokens.every((token) => token.end - token.start === 1);
  if (isSpelled || found.tokens.every(({ offset }) => starts.has(offset))) return false;
  // Split where the secret is not: "now here" for nowhere, and 48.21, 48:21 or 555-48-21 for 4821.
  if (!isNumber) return !/\d/.test(joined) && /\p{LC}/u.test(joined);
  if (/^(\d{1,3}([\s.,'’]\d{3})+|\d( ?\d)+)$/.test(found.raw)) return false;
  return /\d[.,:/]\d/.test(found.raw) || /\d\W+$/.test(before) || /^\W{1,2}\d/.test(after);
}

function searchFor(secret: string): Search {
  // One or two letters or digits turn up everywhere, unless they are Chinese, Japanese or Korean.
  if (secret.replace(/[^\p{L}\p{M}\p{N}]/gu, '').length < 3 && !/[\u3040-\ud7af]{2}/.test(secret))
    return { verbatim: secret.length >= 3 && secret.length <= LONGEST_VERBATIM };
  const verbatim = secret.length <= LONGEST_VERBATIM && /[^\p{L}\p{N}]{4}/u.test(secret);
  const unless: Search['unless'] = (span, text) => isCoincidence(span, text, secret);
  return { verbatim, written: 'anywhere', spoken: true, dictated: true, reformatted: true, unless };
}

/** Spans may overlap, and no character is replaced twice. */
function withSpansReplaced(text: string, spans: Span[], replace: (found: string) => Scalar = maskOf): string {
  let [masked, from] = ['', 0];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (end <= from) continue;
    masked += text.slice(from, start) + String(replace(text.slice(Math.max(start, from), end)));
    from = end;
  }
  return masked + text.slice(from);
}

/** A text with another value wherever it has this secret, written or spelt out. */
export function withSecretReplaced(text: string, secret: Scalar, other: Scalar): string {
  const spans = find(textOf(text), textOf(String(secret)), searchFor(String(secret)));
  return withSpansReplaced(text, spans, () => other);
}

/** Replaces each of the secrets, plain or encoded, wherever it turns up. */
export function createRedactor(secrets: Iterable<Scalar>): Redactor {
  const values = unique([...secrets].filter((secret) => typeof secret !== 'boolean').map(String));
  if (values.length === 0) return { text: (text) => text, json: (value) => value };
  const hex = values.flatMap((value) => (value.length < 4 ? [] : Buffer.from(value).toString('hex')));
  const searches = [...values, ...hex].map((secret) => [secret, searchFor(secret)] as const);
  const spansIn = (text: Text): Span[] => searches.flatMap(([secret, search]) => find(text, textOf(secret), search));
  const text = (raw: string): string => {
    // An encoded word is masked whole, so only if it still holds a secret after the plain search.
    const rest = withSpansReplaced(raw, spansIn(textOf(raw)));
    const encoded = textOf(rest)
      .cached(decodingsOf)
      .flatMap((decoding) => spansIn(decoding.text).map(decoding.sourceOf));
    // The mask of one secret may be another, such as 0000.
    return withSpansReplaced(
      rest,
      encoded.filter(({ start, end }) => !/^[0x\s\p{P}]+$/iu.test(rest.slice(start, end))),
    );
  };
  const keys = (value: Json): Json => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(keys);
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [/\d/.test(key) ? text(key) : key, keys(part)]),
    );
  };
  const leaf = (value: Scalar): Scalar => {
    if (typeof value === 'string') return text(value);
    return text(String(value)) === String(value) ? value : maskOf(value);
  };
  return { text, json: <T>(value: T) => keys(mapLeaves(value as Json, leaf)) as T };
}
