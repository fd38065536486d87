// Code composes a line from optional sentences and from lists, so whole lines have no end. Sentences with one item do.
import { LIST_SEPARATOR } from '../guess/speech.js';
import { spansOf, type Span } from '../match/text.js';
import type { Spelling } from './spelling.js';

const SENTENCE_END = /(?<=[.!?…]["'”’»)]?)(?<!\b(?:Mr|Mrs|Ms|Dr|Sr|Sra|Mme)\.)\s+|(?<=[。！？])|\n+/g;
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

/** A template in the parts that code joined. Sentences that the source spells together stay together. */
function partsOf(template: string, spelling: Spelling): string[] {
  const isJoin = ({ start, end }: Span): boolean => {
    const [last, first] = [/\S*$/.exec(template.slice(0, start))![0], /^\S*/.exec(template.slice(end))![0]];
    const ending = last.replace(/^.*\}/, '');
    return !/\p{L}/u.test(ending) || !spelling.has(`${ending} ${first}`);
  };
  const joins = spansOf(template, SENTENCE_END).filter(isJoin);
  return [0, ...joins.map(({ end }) => end)].map((from, at) => template.slice(from, joins[at]?.start));
}

/** What a signer approves of a template: each part, with one item at a time of a list that code made. */
export function sentencesOf(template: string, spelling: Spelling): string[] {
  return partsOf(template, spelling)
    .filter((part) => /[\p{L}\p{N}]/u.test(part))
    .flatMap((part) => withOneItem(part.trim(), spelling));
}
