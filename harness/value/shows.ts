import type { Scalar } from '../model/json.js';

/** Below this length a value turns up inside others by chance, so it must match as whole words. */
const WHOLE_WORDS_BELOW = 6;
const MONTH_LOCALES = ['en', 'es', 'de', 'fr', 'pt'];

/** Runs of letters or of digits, without case or accents. Scripts that use no spaces give one word a character. */
export function tokensOf(text: string): string[] {
  const plain = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return (
    plain
      .toLowerCase()
      .match(/[\u0e00-\u0eff\u3040-\u9fff]|\p{N}+|(?:(?![\u0e00-\u0eff\u3040-\u9fff])[\p{L}\p{M}])+/gu) ?? []
  );
}

/** The text, and what it says once URL or base64 encoding is undone. */
export function readingsOf(text: string, depth = 2): string[] {
  if (depth === 0) return [text];
  const decoded: string[] = [];
  if (/%[0-9a-f]{2}/i.test(text)) {
    decoded.push(text.replace(/(%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString()));
  }
  for (const [run] of text.matchAll(/[A-Za-z0-9+/_-]{4,}/g)) {
    for (const piece of new Set([run, ...run.split('/')])) {
      if (piece.length < 4 || /^([A-Z]?[a-z_-]+|[\d-]+)$/.test(piece)) continue;
      const plain = Buffer.from(piece, 'base64').toString();
      if (!/[\ufffd\p{Cc}]/u.test(plain.replace(/\s/g, ' '))) decoded.push(plain);
    }
  }
  return [text, ...decoded.flatMap((reading) => readingsOf(reading, depth - 1))];
}

function hasWords(tokens: string[], wanted: string): boolean {
  return tokens.some((_, first) => {
    let joined = '';
    for (let at = first; at < tokens.length && wanted.startsWith(joined); at++) {
      joined += tokens[at];
      if (joined === wanted) return true;
    }
    return false;
  });
}

/** `49.5` as `49.50` or `49,50`, and `1200` as `1,200.00`. */
function hasNumber(text: string, wanted: number): boolean {
  return (text.match(/\d[\d.,]*\d|\d/g) ?? []).some(
    (run) =>
      Number(run.replaceAll(',', '')) === Math.abs(wanted) ||
      Number(run.replaceAll('.', '').replace(',', '.')) === Math.abs(wanted),
  );
}

/** `2026-03-14` as `14 March 2026` or `3/14/2026`. */
function hasDate(tokens: string[], value: string): boolean {
  const match = /^(\d{4})-(\d\d)-(\d\d)(T00:00:00(\.000)?Z)?$/.exec(value);
  if (!match || !tokens.includes(match[1]!)) return false;
  const has = (part: string): boolean => tokens.some((token) => token.length < 3 && Number(token) === Number(part));
  if (!has(match[3]!)) return false;
  if (has(match[2]!)) return true;
  const month = Date.UTC(2000, Number(match[2]) - 1, 15);
  const names = MONTH_LOCALES.map((locale) => new Intl.DateTimeFormat(locale, { month: 'long' }).format(month));
  return tokens.some((token) => token.length > 2 && names.some((name) => tokensOf(name)[0]!.startsWith(token)));
}

/** Whether a field shows a value, ignoring case, punctuation, and URL or base64 encoding. */
export function shows(field: Scalar | undefined, value: Scalar, wholeWords = false): boolean {
  if (field === undefined) return false;
  if (field === value) return true;
  const text = String(value);
  const wanted = tokensOf(text).join('');
  if (wanted === '') return text.trim() !== '' && String(field).includes(text.trim());
  return readingsOf(String(field)).some((reading) => {
    const tokens = tokensOf(reading);
    const asWords = wholeWords || wanted.length < WHOLE_WORDS_BELOW;
    if (tokens.join('').includes(wanted) && (!asWords || hasWords(tokens, wanted))) return true;
    if (/^-?(0|[1-9]\d{0,11})(\.\d+)?$/.test(text)) return hasNumber(reading, Number(text));
    return hasDate(tokens, text);
  });
}
