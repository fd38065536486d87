import { passesLuhn } from '../match/cards.js';
import { tokensOf } from '../match/shows.js';
import type { Scalar } from '../model/json.js';

/** Which characters change. `digits` keeps a prefix such as `ORD-`, which a validator may need. */
export type Reach = 'all' | 'digits' | 'first' | 'last';

const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)(?=$|[T ])/;
const LOCAL_DATE = /^(\d\d?)([/.-])(\d\d?)\2(\d{4})$/;

const CLOCK = /^(\d\d?):([0-5]\d)(?=(:\d\d)?( ?[ap]m)?$)/i;

/** Another number from 1 to `size`, in as many digits. */
function turn(text: string, by: number, size: number): string {
  const next = ((Number(text) - 1 + by) % size) + 1;
  return String(next).padStart(text.length, '0');
}

function otherDate(text: string, reach: Reach, by: number): string | undefined {
  const year = (part: string): string => (reach === 'last' ? part : String(Number(part) - by));
  const month = (part: string): string => (reach === 'first' || reach === 'last' ? part : turn(part, by, 12));
  // The 29th of February does not outlive a change of year.
  const day = (part: string, size: number): string =>
    reach === 'first' && Number(part) < 29 ? part : turn(part, by, size);
  if (ISO_DATE.test(text)) return text.replace(ISO_DATE, (_, y, m, d) => `${year(y)}-${month(m)}-${day(d, 28)}`);
  if (CLOCK.test(text))
    return text.replace(
      CLOCK,
      (_, hour, minute) =>
        `${reach === 'last' ? hour : turn(hour, by, 12)}:${reach === 'first' ? minute : turn(minute, 5 * by, 55)}`,
    );
  if (!LOCAL_DATE.test(text)) return undefined;
  return text.replace(LOCAL_DATE, (_, a, mark, b, y) => [day(a, 12), month(b), year(y)].join(mark));
}

function otherChar(char: string, by: number, leads: boolean): string {
  if (/\d/.test(char)) return leads && char !== '0' ? turn(char, by, 9) : String((Number(char) + by) % 10);
  const plain = char < '\x80' ? char : char.normalize('NFD')[0]!;
  if (/[a-z]/i.test(plain)) {
    const first = plain < 'a' ? 65 : 97;
    return String.fromCharCode(first + ((plain.charCodeAt(0) - first + by) % 26));
  }
  // Neighbouring code points are in the same script.
  const found: string[] = [];
  for (let offset = 1; offset < 64 && found.length < by; offset++) {
    for (const near of [offset, -offset].map((shift) => String.fromCodePoint(char.codePointAt(0)! + shift))) {
      const isNew = [char, ...found].every((other) => tokensOf(other).join() !== tokensOf(near).join());
      if (isNew && /[\p{L}\p{N}]/u.test(near)) found.push(near);
    }
  }
  return found[by - 1] ?? char;
}

/** A card number must keep its brand and its checksum, or no tool would take it. */
function asCard(original: string, changed: string): string {
  const middle = changed.search(/(?<=\d[ -]?)\d(?=(?:[ -]?\d){5}$)/);
  const options = [...'0123456789'].map(
    (digit) => original[0] + changed.slice(1, middle) + digit + changed.slice(middle + 1),
  );
  return options.find((option) => passesLuhn(option) && option !== original) ?? changed;
}

function otherText(text: string, reach: Reach, by: number): string {
  const chars = [...text];
  // A URL keeps its scheme, a phone number its country or its trunk zero, and an email address its last label.
  const from = /^(\w+:\/\/|(\+(\D?\d){3}|0\d)(?=(\D{0,2}\d){7,12}$))/.exec(text)?.[0].length ?? 0;
  const to = chars.length - (/@.+(\.\w+)$/.exec(text)?.[1]!.length ?? 0);
  const changeable = reach === 'digits' ? /\d/ : /[\p{L}\p{N}]/u;
  const places = chars.flatMap((char, at) => (at >= from && at < to && changeable.test(char) ? [at] : []));
  if (places.length === 0) return reach === 'all' ? text + 'x'.repeat(by) : text;
  const chosen = new Set(reach === 'first' ? places.slice(0, 1) : reach === 'last' ? places.slice(-1) : places);
  const changed = chars.map((char, at) => (chosen.has(at) ? otherChar(char, by, at === places[0]) : char)).join('');
  return passesLuhn(text) ? asCard(text, changed) : changed;
}

/** A made-up value of the same type and shape. Each `by`, from 1 to 8, gives another. */
export function otherValue(value: Scalar, reach: Reach, by = 1): Scalar {
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'string') return otherDate(value, reach, by) ?? otherText(value, reach, by);
  const changed = Number(otherText(String(value), reach === 'all' ? 'digits' : reach, by));
  return Number.isFinite(changed) && changed !== value ? changed : value / (by + 1);
}

/** Values far enough away to fall into another bucket. */
export function distantValues(value: Scalar): Scalar[] {
  if (typeof value === 'number') return [value * 1000 + 1000, Math.abs(value) > 1 ? 1 : 0];
  if (typeof value !== 'string') return [];
  if (ISO_DATE.test(value)) return ['1931', '2025'].map((year) => `${year}-01-02${value.slice(10)}`);
  return /^\d+(\.\d+)?$/.test(value) ? [`999${value}`, '1'] : [];
}
