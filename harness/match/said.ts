import { find } from './find.js';
import { plainText } from './shows.js';
import { spokenTokens, withoutAsides, type SpokenToken } from './spoken.js';
import { Text, type Span } from './text.js';

/** A word with a digit in it, and at least four characters: what a reference looks like in a sentence. */
export const CODE = /(?<![A-Za-z\d_-])(?=[A-Za-z_-]*\d)[A-Za-z\d][\w-]{2,}[A-Za-z\d]/g;

const soundOf = (token: SpokenToken): string => token.readings.at(-1)!;
const isDigit = (token: SpokenToken): boolean => /^\d$/.test(soundOf(token));

/** Whether two neighbouring tokens belong to one code. */
function areJoined(text: string, left: SpokenToken | undefined, right: SpokenToken | undefined): boolean {
  if (!left || !right || /[^\p{Script=Latin}\p{Nd}]/u.test(left.word + right.word)) return false;
  const gap = text.slice(left.end, right.start);
  if (gap === '' || (/^[-_]$/.test(gap) && /^[\dA-Z]+$/.test(text.slice(right.start, right.end)))) return true;
  if (/^\d+[.:]\d+$/.test(left.word + gap + right.word)) return true;
  return isDigit(left) && isDigit(right) && /^\d/.test(left.word) === /^\d/.test(right.word) && /^ +$/.test(gap);
}

/** Whether a match is only part of a longer code, or is an amount or a time. */
function isOtherCode({ start, end }: Span, text: Text, reference: string): boolean {
  const [plain, tokens] = [withoutAsides(text.raw), text.cached(spokenTokens)];
  const [first, last] = [tokens.findIndex((t) => t.start === start), tokens.findIndex((t) => t.end === end)];
  if (areJoined(plain, tokens[last], tokens[last + 1])) return true;
  if (/^\d+[.:]\d+$/.test(plain.slice(start, end)) && !/[.:]/.test(reference)) return true;
  // A tool may return the bare number, and say it with its prefix.
  const before = tokens[first - 1];
  const hasPrefix = /^\d+$/.test(plainText(reference)) && before && /^[a-z]+$/.test(before.word) && !isDigit(before);
  return !hasPrefix && areJoined(plain, before, tokens[first]);
}

/** Where a text gives a number with zeros before it, as in `000042`, and not as part of a date or phone number. */
function findPadded(text: string, reference: string): Span | undefined {
  if (!text.includes(`0${reference}`) || !/^\d+$/.test(reference)) return undefined;
  const found = new RegExp(`(?<!\\d[-/.,: ]?)0+${reference}(?![-/.,: ]?\\d|[A-Za-z])`).exec(text);
  return found ? { start: found.index, end: found.index + found[0].length } : undefined;
}

/** Where a text gives a reference: as it is written, or spaced or spelled out for speech. */
export function findReference(text: string, reference: string): Span | undefined {
  const start = text.indexOf(reference);
  const end = start + reference.length;
  const standsAlone =
    /^[\s(*"']?$/.test(text[start - 1] ?? '') && /^[.,)*"']*(\s\D|\s*$)/.test(text.slice(end, end + 6));
  if (start >= 0 && standsAlone && !reference.includes(' ') && reference.length > 1) return { start, end };
  const unless = (span: Span, searched: Text): boolean => isOtherCode(span, searched, reference);
  // Neither is cached, since an audit meets each only once.
  return find(new Text(text), new Text(reference), { spoken: true, unless })[0] ?? findPadded(text, reference);
}

export function saysReference(text: string, reference: string): boolean {
  return findReference(text, reference) !== undefined;
}

/** Everything in a text that could be a reference, written or spelled out, as its letters and digits. */
export function codesIn(text: string): (Span & { code: string })[] {
  const plain = withoutAsides(text);
  const written = [...plain.matchAll(CODE)].map(({ 0: code, index: start }) => ({
    code: plainText(code),
    start,
    end: start + code.length,
  }));
  const spelled: typeof written = [];
  let isInRun = false;
  for (const token of spokenTokens(new Text(text))) {
    const run = spelled.at(-1)!;
    const isPart: boolean = token.readings.length > 1 || /^([A-Z]{1,4}|\d+)$/.test(plain.slice(token.start, token.end));
    if (isPart && isInRun && /^[\s,.-]*$/.test(plain.slice(run.end, token.start)))
      Object.assign(run, { code: run.code + soundOf(token), end: token.end });
    else if (isPart) spelled.push({ code: soundOf(token), start: token.start, end: token.end });
    isInRun = isPart;
  }
  const isNew = ({ start, end }: Span): boolean => !written.some((other) => other.start < end && start < other.end);
  return [...written, ...spelled.filter((run) => run.code.length >= 4 && /\d/.test(run.code) && isNew(run))];
}
