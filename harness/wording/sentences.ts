// Code composes a line from optional sentences and from lists, so whole lines have no end. Sentences with one item do.
import { LIST_SEPARATOR } from '../guess/speech.js';
import { spansOf, type Span } from '../match/text.js';
import type { Spelling } from './spelling.js';

const SENTENCE_END = /(?<=[.!?…]["'”’»)]?)(?<!\b(?:Mr|Mrs|Ms|Dr|Sr|Sra|Mme)\.)\s+|(?<=[。！？])|\n+/;
const PLACEHOLDER_ALONE = /^\{[^{}\s]+\}$/;
const LONGEST_ITEM = 120;

function isItem(text: string, spelling: Spelling): boolean {
  return PLACEHOLDER_ALONE.test(text) || (/\p{L}/u.test(text.replace(/\{[^{}]*\}/g, '')) && spelling.isString(text));
}

/** The items on either side of a separator, if code put it between them. */
function itemsAround(sentence: string, gap: Span, spelling: Spelling): [Span, Span] | undefined {
  const words = spansOf(sentence, /\{[^{}\s]+\}|[\p{L}\p{N}]+/gu);
  const isOne = (span: Span): boolean =>
    span.end - span.start <= LONGEST_ITEM && isItem(sentence.slice(span.start, span.end), spelling);
  const left = words
    .filter(({ end }) => end <= gap.start)
    .map(({ start }) => ({ start, end: gap.start }))
    .find(isOne);
  const right = words
    .filter(({ start }) => start >= gap.end)
    .map(({ end }) => ({ start: gap.end, end }))
    .findLast(isOne);
  if (!left || !right) return undefined;
  const [last, first] = [words.findLast(({ end }) => end <= gap.start)!, words.find(({ start }) => start >= gap.end)!];
  return spelling.has(sentence.slice(last.start, first.end)) ? undefined : [left, right];
}

/** A sentence once for each item of its first list. */
function withOneItem(sentence: string, spelling: Spelling): string[] {
  const items: Span[] = [];
  for (const gap of spansOf(sentence, LIST_SEPARATOR)) {
    const last = items.at(-1);
    if (last && gap.start < last.end) continue;
    if (last && gap.start > last.end) break;
    const pair = itemsAround(sentence, gap, spelling);
    if (pair) items.push(...(last ? [pair[1]] : pair));
  }
  if (items.length === 0) return [sentence];
  const [before, after] = [sentence.slice(0, items[0]!.start), sentence.slice(items.at(-1)!.end)];
  const texts = new Set(items.map(({ start, end }) => sentence.slice(start, end)));
  return [...texts].flatMap((text) => withOneItem(before + text + after, spelling));
}

/** What a signer approves of a template: each sentence, with one item at a time of a list that code made. */
export function sentencesOf(template: string, spelling: Spelling): string[] {
  return template
    .split(SENTENCE_END)
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence))
    .flatMap((sentence) => withOneItem(sentence.trim(), spelling));
}
