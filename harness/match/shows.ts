import type { Scalar } from '../model/json.js';
import { decodingsOf } from './decodings.js';
import { find, type Search } from './find.js';
import { hasDay } from './formats.js';
import { textOf, tokenise, type Text } from './text.js';

/** Below this length a value turns up inside others by chance, so it must match as whole words. */
const WHOLE_WORDS_BELOW = 6;

/** The folded words of a text. */
export function tokensOf(text: string): string[] {
  return tokenise(text).map(({ word }) => word);
}

/** A value's letters and digits, as every search compares them. */
export function plainText(value: Scalar | undefined): string {
  return textOf(String(value ?? '')).joined;
}

/** Whether a field shows a value, in any format or encoding. Spoken forms do not count: "one" is seldom the value 1. */
export function shows(field: Scalar | undefined, value: Scalar, wholeWords = false): boolean {
  if (field === undefined) return false;
  if (field === value) return true;
  const [text, wanted, { length }] = [textOf(String(field)), String(value), plainText(value)];
  if (length === 0) return wanted.trim() !== '' && text.raw.includes(wanted.trim());
  const written = wholeWords || length < WHOLE_WORDS_BELOW ? 'whole' : 'anywhere';
  const search: Search = { written, reformatted: true, scatteredDates: true };
  const isIn = (reading: Text): boolean => find(reading, textOf(wanted), search).length > 0;
  return isIn(text) || text.cached(decodingsOf).some((decoding) => isIn(decoding.text));
}

/** Whether a field shows the day and month of an ISO date. */
export function showsDay(field: Scalar | undefined, value: Scalar): boolean {
  return hasDay(textOf(String(field ?? '')), String(value));
}

/** How often a field shows a value as whole words. */
export function timesShown(field: Scalar | undefined, value: Scalar): number {
  return find(textOf(String(field ?? '')), textOf(String(value)), { written: 'whole' }).length;
}
