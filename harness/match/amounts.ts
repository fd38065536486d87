import type { Scalar } from '../model/json.js';
import { numbersIn } from './formats.js';
import type { Mention } from './mention.js';
import { textOf } from './text.js';

/** Whole money, such as dollars, or its hundredths. */
export type Unit = 'major' | 'minor';

const CURRENCY = String.raw`[$€£]|\b(USD|EUR|GBP|CAD|AUD|NZD|CHF|BRL|MXN|dollars?|euros?|pounds?)\b`;
const [BEFORE, AFTER] = [new RegExp(`(${CURRENCY})\\s?-?$`, 'i'), new RegExp(`^\\s?(${CURRENCY})`, 'i')];
const HUNDREDTHS = /^\s?(¢|p\b|cents?\b|pence\b)/i;
/** "Over $500" and "$0-$50" are bands, and give no amount. */
const BAND = /(\b(over|under|above|below|than|to)|[<>≤≥]|\d\s?[-–])\s?\W?$/i;

interface Amount {
  text: string;
  numbers: number[];
  unit?: Unit;
  isBand: boolean;
}

function amountsIn(text: string): Amount[] {
  const amounts = new Map<string, Amount>();
  for (const [number, spans] of textOf(text).cached(numbersIn)) {
    for (const { start, end } of spans) {
      const [before, digits, after] = [
        text.slice(Math.max(0, start - 12), start),
        text.slice(start, end),
        text.slice(end, end + 12),
      ];
      const isMajor = BEFORE.test(before) || AFTER.test(after) || /[.,]\d\d?$/.test(digits);
      const unit = HUNDREDTHS.test(after) ? 'minor' : isMajor ? 'major' : undefined;
      const isBand = BAND.test(before) || /^\s?[-–+]/.test(after);
      const amount = amounts.get(`${start} ${end}`) ?? { text: digits, numbers: [], unit, isBand };
      // A mark before the last two digits parts off the hundredths, whichever mark it is.
      const hasPlaces = /\d[.,]\d\d?$/.test(digits);
      if (!hasPlaces || Math.trunc(number) === Number(digits.replace(/[.,]\d+$|\D/g, ''))) amount.numbers.push(number);
      amounts.set(`${start} ${end}`, amount);
    }
  }
  return [...amounts.values()];
}

/** What an amount may come to in whole money. With no unit, it may be in either. */
const worthOf = ({ numbers }: Amount, unit: Unit | undefined): number[] =>
  numbers.flatMap((number) => [...(unit === 'minor' ? [] : [number]), ...(unit === 'major' ? [] : [number / 100])]);

/**
 * What compares the amounts in a field with a value, if that is one amount. `named` is the unit that a name gives. Where
 * neither side has a unit, another number may be a score or a length of time, and is passed over.
 */
export function amountReader(value: Scalar, named?: Unit): ((text: string, named?: Unit) => Mention[]) | undefined {
  const [own, ...more] = amountsIn(String(value));
  if (!own || more.length > 0) return undefined;
  const unit = typeof value === 'number' ? (named ?? own.unit) : (own.unit ?? named);
  const worth = worthOf(own, unit);
  return (text, fieldUnit) =>
    amountsIn(text).flatMap((amount): Mention[] => {
      const shownUnit = text === amount.text ? (fieldUnit ?? amount.unit) : amount.unit;
      if (worthOf(amount, shownUnit).some((shown) => worth.some((wanted) => Math.abs(shown - wanted) < 0.0051)))
        return [{ text: amount.text, reads: 'same' }];
      const isMoney = shownUnit !== undefined || (named !== undefined && text === amount.text);
      return isMoney && !amount.isBand ? [{ text: amount.text, reads: 'other' }] : [];
    });
}
