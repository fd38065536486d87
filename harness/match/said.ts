import { NUMBER_WORD, SPOKEN_WORD, tokensOf, withoutAsides, type Token } from './spelling.js';

export interface Span {
  start: number;
  end: number;
}

/** A word with a digit in it, and at least four characters: what a reference looks like in a sentence. */
export const CODE = /(?<![A-Za-z\d_-])(?=[A-Za-z_-]*\d)[A-Za-z\d][\w-]{2,}[A-Za-z\d]/g;

/** The letters and digits of a reference, in lower case. */
export function charactersOf(reference: string): string {
  return reference
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{Nd}]/gu, '');
}

const soundOf = (token: Token): string => token.readings.at(-1)!;
const isDigit = (token: Token): boolean => /^\d$/.test(soundOf(token));

/** Whether two neighbours are parts of one code, so that a match which takes only one of them is another reference. */
function areJoined(text: string, left: Token | undefined, right: Token | undefined): boolean {
  if (!left || !right || /[^\p{Script=Latin}\p{Nd}\p{M}]/u.test(left.text + right.text)) return false;
  const gap = text.slice(left.end, right.start);
  if (gap === '' || (/^[-_]$/.test(gap) && /^[\dA-Z]+$/.test(right.text))) return true;
  if (/^\d+[.:]\d+$/.test(left.text + gap + right.text)) return true;
  return isDigit(left) && isDigit(right) && /^\d/.test(left.text) === /^\d/.test(right.text) && /^ +$/.test(gap);
}

/** The last token of a reading of `wanted` that starts at token `at`, and that `mayEnd` there. */
function lastOf(tokens: Token[], at: number, wanted: string, mayEnd: (last: number) => boolean): number | undefined {
  for (const reading of tokens[at]?.readings ?? []) {
    if (reading === wanted && mayEnd(at)) return at;
    const last =
      reading !== wanted && wanted.startsWith(reading)
        ? lastOf(tokens, at + 1, wanted.slice(reading.length), mayEnd)
        : undefined;
    if (last !== undefined) return last;
  }
  return undefined;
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
  const wanted = charactersOf(reference);
  // An audit asks this of every message, and most lack one of the digits.
  const lacksDigit = [...wanted].some((character) => character <= '9' && !text.includes(character));
  if (wanted === '' || (lacksDigit && !NUMBER_WORD.test(text) && !/[０-９]/.test(text))) return undefined;
  const plain = withoutAsides(text);
  const tokens = tokensOf(plain);
  for (const [at, first] of tokens.entries()) {
    const last = lastOf(tokens, at, wanted, (end) => !areJoined(plain, tokens[end], tokens[end + 1]));
    if (last === undefined) continue;
    // A tool may return the bare number, and say it with its prefix.
    const hasPrefix =
      /^\d+$/.test(wanted) && /^[A-Za-z]+$/.test(tokens[at - 1]?.text ?? '') && !isDigit(tokens[at - 1]!);
    const isAmount = /^\d+[.:]\d+$/.test(plain.slice(first.start, tokens[last]!.end)) && !/[.:]/.test(reference);
    if (!isAmount && (hasPrefix || !areJoined(plain, tokens[at - 1], first)))
      return { start: first.start, end: tokens[last]!.end };
  }
  return findPadded(text, reference);
}

/** Each place where a text spells out one of the codes in words, whatever stands around it. */
export function spelledSpans(text: string, codes: string[]): Span[] {
  if (codes.length === 0 || !SPOKEN_WORD.test(text.normalize('NFKC'))) return [];
  const tokens = tokensOf(withoutAsides(text));
  return tokens.flatMap(({ start }, at) =>
    codes.flatMap((code) => {
      const isSpoken = (end: number): boolean =>
        end > at && tokens.slice(at, end + 1).some(({ readings }) => readings.length > 1);
      const last = lastOf(tokens, at, code, isSpoken);
      return last === undefined ? [] : { start, end: tokens[last]!.end };
    }),
  );
}

export function saysReference(text: string, reference: string): boolean {
  return findReference(text, reference) !== undefined;
}

/** Everything in a text that could be a reference, written or spelled out, as its letters and digits. */
export function codesIn(text: string): (Span & { code: string })[] {
  const plain = withoutAsides(text);
  const written = [...plain.matchAll(CODE)].map(({ 0: code, index: start }) => ({
    code: charactersOf(code),
    start,
    end: start + code.length,
  }));
  const spelled: typeof written = [];
  let isInRun = false;
  for (const token of tokensOf(plain)) {
    const run = spelled.at(-1)!;
    const isPart: boolean = token.readings.length > 1 || /^([A-Z]{1,4}|\d+)$/.test(token.text);
    if (isPart && isInRun && /^[\s,.-]*$/.test(plain.slice(run.end, token.start)))
      Object.assign(run, { code: run.code + soundOf(token), end: token.end });
    else if (isPart) spelled.push({ code: soundOf(token), start: token.start, end: token.end });
    isInRun = isPart;
  }
  const isNew = ({ start, end }: Span): boolean => !written.some((other) => other.start < end && start < other.end);
  return [...written, ...spelled.filter((run) => run.code.length >= 4 && /\d/.test(run.code) && isNew(run))];
}
