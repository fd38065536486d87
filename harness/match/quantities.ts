import type { Scalar } from '../model/json.js';
import { wordsOf } from '../text/words.js';
import type { Mention } from './mention.js';

/** For time, weight and length: the spellings of each unit, and its size. */
const DIMENSIONS: Record<string, number>[] = [
  { 's|secs?|seconds?': 1, 'm|mins?|minutes?': 60, 'h|hrs?|hours?': 3600, 'd|days?': 86_400, 'wks?|weeks?': 604_800 },
  {
    'g|grams?': 1,
    'kgs?|kilos?|kilograms?': 1000,
    'oz|ounces?': 28.3495,
    'lbs?|pounds?': 453.592,
    'st|stone': 6350.29,
  },
  {
    mm: 0.001,
    cm: 0.01,
    'm|met(re|er)s?': 1,
    'km|kilomet(re|er)s?': 1000,
    'in|inch(es)?': 0.0254,
    'ft|feet|foot': 0.3048,
    'mi|miles?': 1609.344,
  },
];
/** In a name, these more often mean something else. */
const AMBIGUOUS = /^(\w|in|st|min|second|day|week|pounds?)$/;

function sizeOf(units: Record<string, number>, word: string): number | undefined {
  return Object.entries(units).find(([spellings]) => new RegExp(`^(${spellings})$`, 'i').test(word))?.[1];
}

/** The unit that a name such as `delayMinutes` or `weight_kg` ends in. */
export function measureIn(name: string): { units: Record<string, number>; size: number } | undefined {
  const word = wordsOf(name).at(-1) ?? '';
  const units = AMBIGUOUS.test(word) ? undefined : DIMENSIONS.find((each) => sizeOf(each, word));
  return units && { units, size: sizeOf(units, word)! };
}

/** What compares the quantities in a field, such as "1 h 35 min", with a value whose name gives its unit. */
export function quantityReader(value: number, name: string): (text: string, field: string) => Mention[] {
  const { units, size } = measureIn(name)!;
  const one = String.raw`(\d{1,3}(?:,\d{3})+|\d+(?:[.,]\d+)?)\s?(${Object.keys(units).join('|')})(?!\p{L})`;
  const reads = (parts: [digits: string, size: number][]): Mention['reads'] => {
    const numbers = parts.map(([digits]) => digits.replace(/,(?=\d{3})/g, '').replace(',', '.'));
    const total = parts.reduce((sum, [, each], at) => sum + Number(numbers[at]) * each, 0);
    // It may have been rounded to its last place.
    const place = parts.at(-1)![1] / 10 ** (numbers.at(-1)!.split('.')[1]?.length ?? 0);
    return Math.abs(total - value * size) <= Math.max(0.501 * place, 0.005 * total) ? 'same' : 'other';
  };
  return (text, field) => {
    const named = measureIn(field);
    if (named?.units === units && /^\d+(\.\d+)?$/.test(text)) return [{ text, reads: reads([[text, named.size]]) }];
    return [...text.matchAll(new RegExp(`${one}(?:(?:,? | and )?${one})*`, 'giu'))].map(({ 0: found }) => {
      const parts = [...found.matchAll(new RegExp(one, 'giu'))].map(([, digits, unit]): [string, number] => [
        digits!,
        sizeOf(units, unit!)!,
      ]);
      // "2 kg, 4.4 lb" is one weight twice.
      const isSame = [parts, ...parts.map((part) => [part])].some(
        (some, at) => (at === 0 || found.includes(',')) && reads(some) === 'same',
      );
      return { text: found, reads: isSame ? 'same' : 'other' };
    });
  };
}

/** How many of a unit make the next: minutes an hour, months a year, hours a day, days a week, ounces a pound, grams a kilo. */
export const RADICES = [60, 12, 24, 7, 16, 1000];

/** Whether a text gives a number in two units, as "1 uur en 25 min" gives 85, or in either alone. It needs no word of the language. */
export function showsInUnits(text: Scalar | undefined, value: number, radix: number): boolean {
  const [large, small] = [Math.floor(value / radix), value % radix];
  const parts = large > 0 && small > 0 ? `0?${large}\\D{1,16}0*${small}` : `0?${large || small}`;
  return Number.isInteger(value) && new RegExp(`(?<![\\d.,])${parts}(?![.,]?\\d)`).test(String(text ?? ''));
}
