import { decodeHTMLStrict } from 'entities/decode';
import { Text, type Span } from './text.js';

export interface Decoding {
  text: Text;
  /** The part of the encoded text that a part of this one came from. */
  sourceOf(span: Span): Span;
}

const ESCAPE = /&#?\w+;|\\u[\da-f]{4}|\\[nrt]/gi;
const URL_WORD = /[\w%+/.~-]{3,}/g;
/** Ordinary words and numbers are valid base64 too. */
const ORDINARY = /^([A-Z]?[a-z_-]+|[\d-]+)$/;

function withoutEscape(escape: string): string {
  if (escape.startsWith('&')) return decodeHTMLStrict(escape);
  return escape.length > 2 ? String.fromCharCode(parseInt(escape.slice(2), 16)) : ' ';
}

function withoutPercents(word: string): string {
  return word.replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

/** The text in a base64 word. A slash may be part of the encoding or of a path, so both are tried. */
function withoutBase64(word: string): string {
  const pieces = ORDINARY.test(word) ? [] : word.match(/[\w+/-]{4,}/g)?.flatMap((run) => [run, ...run.split('/')]);
  const texts = [...new Set(pieces)]
    .filter((piece) => piece.length >= 4 && !ORDINARY.test(piece))
    .map((piece) => Buffer.from(piece, 'base64').toString());
  return texts.filter((text) => !/\ufffd|(?!\s)\p{Cc}/u.test(text)).join(' ') || word;
}

const decodedOnce = ({ raw }: Text): Decoding[] => [
  ...(raw.includes('%') ? replacing(raw, URL_WORD, withoutPercents) : []),
  ...replacing(raw, ESCAPE, withoutEscape),
  ...replacing(raw, URL_WORD, withoutBase64),
];

function replacing(raw: string, pattern: RegExp, decode: (found: string) => string): Decoding[] {
  const plain = raw.replace(pattern, decode);
  const sourceOf = ({ start, end }: Span): Span => {
    for (const { 0: found, index } of raw.matchAll(pattern)) {
      const decoded = decode(found);
      if (decoded === found) continue;
      const growth = found.length - decoded.length;
      start = start >= index + decoded.length ? start + growth : Math.min(start, index);
      if (end > index) end = Math.max(end + growth, index + found.length);
    }
    return { start, end };
  };
  return plain === raw ? [] : [{ text: new Text(plain), sourceOf }];
}

/** What a text says once one or two layers of URL or base64 encoding, or of HTML or JSON escaping, are undone. */
export function decodingsOf(text: Text): Decoding[] {
  return decodedOnce(text).flatMap((outer) => [
    outer,
    ...decodedOnce(outer.text).map((inner) => ({
      text: inner.text,
      sourceOf: (span: Span) => outer.sourceOf(inner.sourceOf(span)),
    })),
  ]);
}
