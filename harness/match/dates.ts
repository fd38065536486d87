// Reads dates in text. It is loaded only when a fact is a date that the package does not copy.
import type { ParsedResult } from 'chrono-node';
import * as de from 'chrono-node/de';
import * as en from 'chrono-node/en';
import * as es from 'chrono-node/es';
import * as fr from 'chrono-node/fr';
import * as pt from 'chrono-node/pt';
import type { Scalar } from '../model/json.js';
import type { Mention } from './mention.js';

const [MINUTE, DAY] = [60_000, 86_400_000];
/** Every time zone is a whole number of quarter hours from UTC, from -12 to +14. */
const ZONES = Array.from({ length: 26 * 4 + 1 }, (_, at) => (at - 12 * 4) * 15);
const DAY_OR_MONTH_FIRST = /^\D*\d\d?[/.-]\d\d?\b/;
const STATES_ITS_OFFSET = /\d\s?(Z|UTC|[+-]\d\d:?\d\d)$/i;
/** A leap year, so that a date with no year of its own can be any day. */
const REFERENCE = new Date('2028-06-15T12:00:00Z');

/** Languages that put the day before the month, and that have no parser here. */
const OTHER_LOCALES = 'nl it sv da nb fi pl cs ro tr id el ru uk'.split(' ');
const MONTHS = [...Array(12).keys()];

/** One way to read a mention. A part that the text does not give is absent. */
interface Reading {
  year?: number;
  month: number;
  day?: number;
  /** Since midnight. */
  minutes?: number;
  /** From UTC, in minutes. `named`: by letters such as IST, which several zones share. */
  zone?: number | 'named';
}

/** Each time of day that a mention may mean. "2:30" may be in the afternoon. */
function minutesOf({ start, text }: ParsedResult): number[] {
  if (!start.isCertain('hour')) return [];
  const hour = start.get('hour')!;
  const isOnTwelveHours = hour <= 12 && !/[ap]\.?m\b|T\d|\b0\d:/i.test(text);
  return (isOnTwelveHours ? [hour, (hour + 12) % 24] : [hour]).map((each) => each * 60 + start.get('minute')!);
}

function readingsOf(result: ParsedResult): Reading[] {
  const { start, text } = result;
  const [year, month, day, offset] = (['year', 'month', 'day', 'timezoneOffset'] as const).map((part) =>
    start.isCertain(part) ? start.get(part)! : undefined,
  );
  if (month === undefined) return [];
  const zone = offset === undefined || STATES_ITS_OFFSET.test(text) ? offset : 'named';
  const times = start.isCertain('hour') ? minutesOf(result) : [undefined];
  const orders = [{ month, day }, ...(day && DAY_OR_MONTH_FIRST.test(text) ? [{ month: day, day: month }] : [])];
  return orders.flatMap((order) => times.map((minutes) => ({ year, ...order, zone, minutes })));
}

let englishMonths: Map<string, string> | undefined;

/** A text with each "9 maart" as "9 March", and each "9.3." as "9/3", which the parsers know. */
function inKnownForms(text: string): string {
  const nameIn = (locale: string, month: number): string =>
    new Intl.DateTimeFormat(locale, { day: 'numeric', month: 'long' })
      .formatToParts(new Date(2000, month, 15))
      .find(({ type }) => type === 'month')!.value;
  return text
    .replace(/\b(\d\d?)\.(\d\d?)\.(?!\d)/g, '$1/$2')
    .replace(/(?<=\b\d\d?)\.? (\p{L}{3,})/gu, (found, word: string) => {
      englishMonths ??= new Map(
        OTHER_LOCALES.flatMap((locale) =>
          MONTHS.map((month) => [nameIn(locale, month).toLowerCase(), nameIn('en', month)] as const),
        ),
      );
      return englishMonths.has(word.toLowerCase()) ? ` ${englishMonths.get(word.toLowerCase())}` : found;
    });
}

/** What all five languages find in a text that has this part. One that is inside a longer one is left out. */
function resultsIn(text: string, part: 'month' | 'hour'): ParsedResult[] {
  const found = [en, es, de, fr, pt]
    .flatMap(({ strict }) => strict.parse(text, { instant: REFERENCE, timezone: 0 }))
    .filter(({ start }) => start.isCertain(part));
  const isInside = (inner: ParsedResult, whole: ParsedResult): boolean =>
    whole.text.length > inner.text.length &&
    whole.index <= inner.index &&
    inner.index < whole.index + whole.text.length;
  return found.filter((result) => !found.some((other) => isInside(result, other)));
}

const datesIn = (text: string): { text: string; readings: Reading[] }[] =>
  resultsIn(inKnownForms(text), 'month').map((result) => ({ text: result.text, readings: readingsOf(result) }));

/** The same moment as a clock would show it in each zone that `shown` may be meant in. */
function inZones(value: Reading, shown: Reading): Reading[] {
  const { year = REFERENCE.getUTCFullYear(), month, day = 1, minutes = 0, zone } = value;
  if (zone === undefined && (shown.zone === undefined || shown.minutes === undefined)) return [value];
  const offsets = typeof zone === 'number' && typeof shown.zone === 'number' ? [shown.zone] : ZONES;
  const moment = Date.UTC(year, month - 1, day) + (minutes - (typeof zone === 'number' ? zone : 0)) * MINUTE;
  const shifted = offsets.map((offset): Reading => {
    const there = new Date(moment + offset * MINUTE);
    const date = {
      year: value.year && there.getUTCFullYear(),
      month: there.getUTCMonth() + 1,
      day: there.getUTCDate(),
    };
    return { ...date, minutes: (((there.getTime() % DAY) + DAY) % DAY) / MINUTE };
  });
  return value.minutes === undefined ? [value, ...shifted] : shifted;
}

function agrees(value: Reading, shown: Reading): boolean {
  const isSame = (a?: number, b?: number): boolean => a === undefined || b === undefined || a === b;
  return inZones(value, shown).some(
    ({ year, month, day, minutes }) =>
      // A year in two digits has no century.
      isSame(year && year % 100, shown.year && shown.year % 100) &&
      month === shown.month &&
      isSame(day, shown.day) &&
      isSame(minutes, shown.minutes),
  );
}

/**
 * What compares the dates in a text with a value, if that is one date. A year goes without saying from `thisYear` on, and
 * `hasTime` says that the time of day is given apart from the date.
 */
export function dateReader(
  value: Scalar,
  thisYear: number,
  hasTime: boolean,
): ((text: string) => Mention[]) | undefined {
  const written = typeof value === 'number' ? new Date(value < 1e11 ? value * 1000 : value).toJSON() : String(value);
  const own = datesIn(written).flatMap(({ text, readings }) => (2 * text.length > written.length ? readings : []));
  if (own.length === 0) return undefined;
  const lacks = (wanted: Reading, shown: Reading): boolean =>
    (wanted.day !== undefined && shown.day === undefined) ||
    (shown.year === undefined && (wanted.year ?? thisYear) < thisYear - 1) ||
    (Boolean(wanted.minutes) && shown.minutes === undefined && !hasTime);
  return (text) =>
    datesIn(text).map(({ text: found, readings }) => {
      const pairs = own.flatMap((wanted) =>
        readings.flatMap((shown) => (agrees(wanted, shown) ? [lacks(wanted, shown)] : [])),
      );
      return { text: found, reads: pairs.includes(false) ? 'same' : pairs.length > 0 ? 'part' : 'other' };
    });
}

/** What compares the times of day in a text with a value. A time with a zone may have been moved there from any other. */
export function timeReader(value: string): (text: string) => Mention[] {
  // On its own, "12:40" is on the 24-hour clock.
  const own = resultsIn(value, 'hour').flatMap((result) => minutesOf(result).slice(0, /^\d\d/.test(value) ? 1 : 2));
  return (text) =>
    resultsIn(text, 'hour').map((result) => {
      const step = result.start.isCertain('timezoneOffset') ? 15 : DAY / MINUTE;
      const isSame = minutesOf(result).some((shown) => own.some((wanted) => (shown - wanted) % step === 0));
      return { text: result.text, reads: isSame ? 'same' : 'other' };
    });
}
