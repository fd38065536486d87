import { escapeRegExp } from '../text/patterns.js';
import { reformattedSpans } from './formats.js';
import { dictatedSpans, spokenSpans } from './spoken.js';
import { spansOf, type Span, type Text, type Token } from './text.js';

/** The forms of a value that a search accepts. Only `verbatim` heeds accents, spaces and punctuation. */
export interface Search {
  /** Character for character, apart from case. It needs no letters or digits, and is never ruled out. */
  verbatim?: boolean;
  /** Its own letters and digits: as whole words, or also inside longer ones. */
  written?: 'whole' | 'anywhere';
  /** As it is read aloud: "kilo bravo double four". */
  spoken?: boolean;
  /** Its digits in groups that are read as numbers: "seventy-three, uh, ninety-one". */
  dictated?: boolean;
  /** A number or a date in another format. */
  reformatted?: boolean;
  /** A reformatted date's parts may lie anywhere in the text. */
  scatteredDates?: boolean;
  /** Rules a place out. */
  unless?(span: Span, text: Text): boolean;
}

/** The token that each character of `joined` belongs to. */
const ownersOf = ({ tokens }: Text): Token[] => tokens.flatMap((token) => Array<Token>(token.word.length).fill(token));

/** A position of `joined` as a position of the text. Inside a token whose length folding changed, it is approximate. */
const placeIn = ({ word, start, end, offset }: Token, at: number): number =>
  at === offset + word.length ? end : Math.min(start + at - offset, end);

/** Each place where a text has a value. */
export function find(text: Text, value: Text, search: Search): Span[] {
  const spans = search.verbatim ? spansOf(text.raw, new RegExp(escapeRegExp(value.raw), 'giu')) : [];
  const wanted = value.joined;
  if (wanted === '') return spans;
  const add = (span: Span): boolean => !search.unless?.(span, text) && spans.push(span) > 0;
  for (let at = search.written ? text.joined.indexOf(wanted) : -1; at >= 0; at = text.joined.indexOf(wanted, at + 1)) {
    const [owners, end] = [text.cached(ownersOf), at + wanted.length];
    const [first, last] = [owners[at]!, owners[end - 1]!];
    if (search.written === 'whole' && (first === owners[at - 1] || last === owners[end])) continue;
    if (add({ start: placeIn(first, at), end: placeIn(last, end) })) at = end - 1;
  }
  if (search.spoken) spokenSpans(text, wanted).forEach(add);
  if (search.dictated) dictatedSpans(text, wanted).forEach(add);
  if (search.reformatted) reformattedSpans(text, value.raw, search.scatteredDates).forEach(add);
  return spans;
}
