import type { Scalar } from '../model/json.js';
import { readingsOf } from './readings.js';

/** Below this length a value turns up inside others by chance, so it must match as whole words. */
const WHOLE_WORDS_BELOW = 6;
const MONTH_LOCALES = ['en', 'es', 'de', 'fr', 'pt'];
const MOST_REMEMBERED_CHARS = 1_000_000;

/** A text without case or accents, and with the plain form of each character, such as `4` for a full-width one. */
export function folded(text: string): string {
  const plain = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  // By way of upper case, where ß is SS and both sigmas are one letter.
  return plain.toUpperCase().toLowerCase().replaceAll('ς', 'σ');
}

/** Runs of letters or of digits, folded. Scripts that use no spaces give one word a character. */
export function tokensOf(text: string): string[] {
  return (
    folded(text).match(/[\u0e00-\u0eff\u3040-\u9fff]|\p{N}+|(?:(?![\u0e00-\u0eff\u3040-\u9fff])[\p{L}\p{M}])+/gu) ?? []
  );
}

/** A text, prepared for many searches. */
class Words {
  readonly words: Set<string>;
  readonly joined: string;
  /** Where in `joined` a word starts or ends. */
  private readonly edges = new Set([0]);
  private numbers: Set<number> | undefined;
  private all: Words[] | undefined;

  constructor(readonly text: string) {
    const tokens = tokensOf(text);
    this.words = new Set(tokens);
    this.joined = tokens.join('');
    let at = 0;
    for (const token of tokens) this.edges.add((at += token.length));
  }

  get readings(): Words[] {
    return (this.all ??= readingsOf(this.text).map((reading, at) => (at === 0 ? this : new Words(reading))));
  }

  times(wanted: string, most = Infinity): number {
    let found = 0;
    for (let at = this.joined.indexOf(wanted); at >= 0 && found < most; at = this.joined.indexOf(wanted, at + 1)) {
      if (this.edges.has(at) && this.edges.has(at + wanted.length)) found++;
    }
    return found;
  }

  /** `49.5` as `49.50` or `49,50`, and `1200` as `1,200.00` or `1 200,00`. */
  hasNumber(wanted: number): boolean {
    const grouped = this.numbers ? '' : this.text.replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, '');
    this.numbers ??= new Set(
      (`${this.text} ${grouped}`.match(/\d[\d.,]*\d|\d/g) ?? []).flatMap((run) => [
        Number(run.replaceAll(',', '')),
        Number(run.replaceAll('.', '').replace(',', '.')),
      ]),
    );
    return this.numbers.has(Math.abs(wanted));
  }
}

const remembered = new Map<string, Words>();
let rememberedChars = 0;

/** A transcript is searched once for each fact, and must not be split into words each time. */
function wordsIn(text: string): Words {
  let words = remembered.get(text);
  if (words) return words;
  // The longest text is the dearest to split again, so it alone never fills the memory.
  const weight = Math.min(text.length, MOST_REMEMBERED_CHARS / 4);
  rememberedChars += weight;
  if (rememberedChars > MOST_REMEMBERED_CHARS) {
    remembered.clear();
    rememberedChars = weight;
  }
  remembered.set(text, (words = new Words(text)));
  return words;
}

let months: string[][] | undefined;

/** Each name of a month, and each start of one that is long enough to stand for it. */
function namesOfMonth(month: number): string[] {
  months ??= Array.from({ length: 12 }, (_, at) =>
    MONTH_LOCALES.flatMap((locale) => {
      const name = tokensOf(new Date(2000, at, 15).toLocaleString(locale, { month: 'long' }))[0]!;
      return [...name].map((_char, end) => name.slice(0, end + 1)).slice(2);
    }),
  );
  return months[month - 1] ?? [];
}

const MOMENT = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)[\d:.Z+-]*)?$/;

function hasPart({ words }: Words, part: number): boolean {
  return words.has(String(part)) || words.has(`0${part}`);
}

/** Whether a field shows the day and month of an ISO date. */
export function showsDay(field: Scalar | undefined, value: Scalar): boolean {
  const [month, day] = MOMENT.exec(String(value))?.slice(2).map(Number) ?? [];
  if (!month || !day) return false;
  const text = wordsIn(String(field ?? ''));
  return hasPart(text, day) && (hasPart(text, month) || namesOfMonth(month).some((name) => text.words.has(name)));
}

/** `2026-03-14` as `14 March 2026` or `3/14/26`, and its time as `15:30` or `3:30 PM`. */
function hasDate(reading: Words, value: string): boolean {
  const [, year, , , hours = '0', minutes = '0'] = MOMENT.exec(value) ?? [];
  if (!year || !showsDay(reading.text, value)) return false;
  const [hour, minute] = [Number(hours), Number(minutes)];
  const hasYear =
    reading.words.has(year) || new RegExp(`\\d([/.-])\\d\\d?(?:\\1)${year.slice(2)}(?!\\d)`).test(reading.text);
  const hasHour = hasPart(reading, hour) || hasPart(reading, hour % 12 || 12);
  return hasYear && (hour + minute === 0 || (hasHour && (minute === 0 || hasPart(reading, minute))));
}

/** Whether a field shows a value, ignoring case, punctuation, escaping, and URL or base64 encoding. */
export function shows(field: Scalar | undefined, value: Scalar, wholeWords = false): boolean {
  if (field === undefined) return false;
  if (field === value) return true;
  const text = String(value);
  const wanted = wordsIn(text).joined;
  if (wanted === '') return text.trim() !== '' && String(field).includes(text.trim());
  const asWords = wholeWords || wanted.length < WHOLE_WORDS_BELOW;
  const isNumber = /^-?(0|[1-9]\d{0,11})(\.\d+)?$/.test(text);
  return wordsIn(String(field)).readings.some((reading) => {
    if (reading.words.has(wanted)) return true;
    if (asWords ? reading.times(wanted, 1) > 0 : reading.joined.includes(wanted)) return true;
    return isNumber ? reading.hasNumber(Number(text)) : hasDate(reading, text);
  });
}

/** How often a field shows a value as whole words. */
export function timesShown(field: Scalar | undefined, value: Scalar): number {
  const wanted = wordsIn(String(value)).joined;
  return wanted === '' ? 0 : wordsIn(String(field ?? '')).times(wanted);
}

/** A value's letters and digits, as `shows` compares them. */
export function plainText(value: Scalar | undefined): string {
  return wordsIn(String(value ?? '')).joined;
}
