import { folded } from './text.js';

const LOCALES = ['en', 'es', 'de', 'fr', 'pt'];
let names: Set<string> | undefined;

function namesIn(locale: string): string[] {
  const formats = (['long', 'short'] as const).map(
    (width) => new Intl.DateTimeFormat(locale, { weekday: width, month: width, timeZone: 'UTC' }),
  );
  // Thirty-one days apart, twelve dates have each month and each day of the week.
  const dates = Array.from({ length: 12 }, (_, at) => Date.UTC(2001, 0, 1 + 31 * at));
  return formats.flatMap((format) => dates.flatMap((date) => folded(format.format(date)).match(/\p{L}{3,}/gu) ?? []));
}

/** Whether a word names a month or a day of the week. */
export function isDateWord(word: string): boolean {
  return (names ??= new Set(LOCALES.flatMap(namesIn))).has(folded(word));
}
