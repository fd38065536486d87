import { spansOf, textOf, type Span, type Text } from './text.js';

const NUMBER = /^-?(0|[1-9]\d{0,11})(\.\d+)?$/;
/** A space may separate two numbers or the thousands of one, so both readings count. */
const WRITTEN_NUMBERS = [/\d(?:[.,]*\d)*/g, /\d(?:[.,]*\d|[\s'’]\d{3}(?!\d))*/g];
const ISO_MOMENT = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)[\d:.Z+-]*)?$/;
const WRITTEN_DATE =
  /\b(\d\d?(st|nd|rd|th)?[ ./-]+(of |de )?(\d\d?|\p{L}+)|\p{L}+\.? \d\d?(st|nd|rd|th)?)[ ,./-]+(de )?\d{4}\b|\b(\d{4}|\d\d?)[年./-]\d\d?[月./-]\d\d?(?!\d)/gu;
const TIME_AFTER_DATE = /^[\w ,:.]{0,16}/;
/** What hides the rest of a number on purpose. */
export const MASK = /[*•…]|x{2}|\.{3}/i;
const MONTH_LOCALES = ['en', 'es', 'de', 'fr', 'pt'];

/** Each number that a text may be read to have, with its places. */
export function numbersIn({ raw }: Text): Map<number, Span[]> {
  const numbers = new Map<number, Span[]>();
  for (const { 0: run, index: start } of WRITTEN_NUMBERS.flatMap((pattern) => [...raw.matchAll(pattern)])) {
    for (const reading of [run.replace(/[^\d.]/g, ''), run.replace(/[^\d,]/g, '').replace(',', '.')].map(Number)) {
      if (!numbers.has(reading)) numbers.set(reading, []);
      numbers.get(reading)!.push({ start, end: start + run.length });
    }
  }
  return numbers;
}

let months: string[][] | undefined;

/** Each name of a month, and its abbreviations of three letters or more. */
function namesOfMonth(month: number): string[] {
  months ??= Array.from({ length: 12 }, (_, at) =>
    MONTH_LOCALES.flatMap((locale) => {
      const name = textOf(new Date(2000, at, 15).toLocaleString(locale, { month: 'long' })).joined;
      return [...name].map((_char, end) => name.slice(0, end + 1)).slice(2);
    }),
  );
  return months[month - 1] ?? [];
}

const wordsIn = ({ tokens }: Text): Set<string> => new Set(tokens.map(({ word }) => word));
const hasWord = (text: Text, words: string[]): boolean => words.some((word) => text.cached(wordsIn).has(word));
const hasPart = (text: Text, part: number): boolean => hasWord(text, [`${part}`, `0${part}`]);

/** Whether a text has the day and month of an ISO date. */
export function hasDay(text: Text, value: string): boolean {
  const [month, day] = ISO_MOMENT.exec(value)?.slice(2).map(Number) ?? [];
  return !!month && !!day && hasPart(text, day) && (hasPart(text, month) || hasWord(text, namesOfMonth(month)));
}

function hasMoment(text: Text, value: string): boolean {
  const [, year, , , hours = '0', minutes = '0'] = ISO_MOMENT.exec(value) ?? [];
  if (!year || !hasDay(text, value)) return false;
  const [hour, minute] = [Number(hours), Number(minutes)];
  const hasYear = hasWord(text, [year]) || new RegExp(`\\d([/.-])\\d\\d?(?:\\1)${year.slice(2)}(?!\\d)`).test(text.raw);
  const hasHour = hasPart(text, hour) || hasPart(text, hour % 12 || 12);
  return hasYear && (hour + minute === 0 || (hasHour && (minute === 0 || hasPart(text, minute))));
}

/** Where a text has `1200` as `1,200.00` or `1 200,00`, or `2026-03-14` as `14 March 2026` or `3/14/26`. */
export function reformattedSpans(text: Text, value: string, scatteredDates = false): Span[] {
  if (NUMBER.test(value)) return text.cached(numbersIn).get(Math.abs(Number(value))) ?? [];
  if (!hasMoment(text, value)) return [];
  if (scatteredDates) return [{ start: 0, end: text.raw.length }];
  return spansOf(text.raw, WRITTEN_DATE).filter(({ start, end }) => {
    const [date, time] = [text.raw.slice(start, end), TIME_AFTER_DATE.exec(text.raw.slice(end))![0]];
    return hasMoment(textOf(date), value.slice(0, 10)) && hasMoment(textOf(date + time), value);
  });
}
