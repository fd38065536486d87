// Makes up values. They are drawn from a fixed sequence, so only the shape of a real value shows in its replacement.
import { parsePhoneNumberFromString as parsePhone } from 'libphonenumber-js/min';
import { passesLuhn } from '../../../match/cards.js';

const [CONSONANTS, VOWELS] = ['bdfgklmnprstvz', 'aeiou'];
/** The first code point and the length of a run of letters in each script. */
const SCRIPTS = Object.entries({
  ...{ Cyrillic: [0x430, 26], Greek: [0x3b1, 17], Arabic: [0x62a, 16], Hebrew: [0x5d0, 10], Devanagari: [0x915, 20] },
  ...{ Thai: [0xe01, 30], Hiragana: [0x304b, 24], Katakana: [0x30ab, 24], Han: [0x4e00, 200], Hangul: [0xac00, 200] },
}).map(([name, [first, length]]) => ({ pattern: new RegExp(`\\p{sc=${name}}`, 'u'), first: first!, length: length! }));

const DAY = 86_400_000;
const ISO_DATE = /^\d{4}-\d\d-\d\d(?=$|[T ]\d)/;
const LOCAL_DATE = /^(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)$/;
const CLOCK = /^([T ]?)(\d\d?):\d\d(?=(:\d\d(\.\d+)?)?( ?[ap]m|Z|[+-]\d\d:?\d\d)?$)(:\d\d(\.\d+)?)?/i;
const HEX = /^(?=.*\d)(?=.*[a-f])[\da-f-]{16,}$/i;
const IBAN = /^[A-Z]{2}\d\d( ?[A-Z\d]){11,30}$/;

const ibanRemainder = (text: string): bigint =>
  BigInt(
    (text.slice(4) + text.slice(0, 4)).replaceAll(' ', '').replace(/[A-Z]/g, (char) => String(parseInt(char, 36))),
  ) % 97n;

/** Whether a made-up value passes each check of form that the real one does. */
export function isAsValid(real: string, made: string): boolean {
  if (passesLuhn(real) && !passesLuhn(made)) return false;
  if (IBAN.test(real) && ibanRemainder(real) === 1n && ibanRemainder(made) !== 1n) return false;
  return !real.startsWith('+') || !parsePhone(real)?.isValid() || Boolean(parsePhone(made)?.isValid());
}

/** A text with these digits in the place of its own, from the right. */
export function withDigits(text: string, digits: string): string {
  let left = text.replace(/\P{N}/gu, '').length;
  return text.replace(/\p{N}/gu, () => digits.at(-left--) ?? '0');
}

export class Shapes {
  private state = 20_260_115;

  /** `now` is the time on the contract's clock. */
  constructor(private readonly now: number) {}

  private below(size: number): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return this.state % size;
  }

  /** A word that can be said, of the same length and script, in lower case. */
  letters(word: string): string {
    const chars = [...word].map((char, at) => {
      const script = SCRIPTS.find(({ pattern }) => pattern.test(char));
      if (script) return String.fromCodePoint(script.first + this.below(script.length));
      const choices = char > '\x7f' ? 'éñöå' : at % 2 ? VOWELS : CONSONANTS;
      return choices[this.below(choices.length)];
    });
    return chars.join('');
  }

  /** As many digits, with a zero in front only if these have one. */
  digits(run: string): string {
    const first = (): number => (run.length > 1 && run.startsWith('0') ? 0 : 1 + this.below(9));
    return [...run].map((_, at) => (at === 0 ? first() : this.below(10))).join('');
  }

  /** Another value of a kind that has rules of its own, if this is one. `words` replaces the words of a text. */
  ofKind(text: string, words: (text: string) => string): string | undefined {
    const date = ISO_DATE.exec(text)?.[0];
    if (date && !Number.isNaN(Date.parse(date)))
      return this.date(date) + (this.clock(text.slice(10)) ?? words(text.slice(10)));
    const [, first, mark, second, year] = LOCAL_DATE.exec(text) ?? [];
    if (first && second && year) {
      const other = this.date(`${year.padStart(4, '20')}-07-01`).slice(4 - year.length, 4);
      return [this.upToTwelve(first), this.upToTwelve(second), other].join(mark);
    }
    if (/^[^\s@]+@[^\s@]+\.\w+$/.test(text)) return `${words(text.split('@')[0]!)}@example.com`;
    const [, scheme, path] = /^(https?):\/\/[^\s/]+(\S*)$/.exec(text) ?? [];
    if (scheme) return `${scheme}://example.com${words(path!)}`;
    if (HEX.test(text)) return this.hex(text);
    if (IBAN.test(text))
      return (
        text.slice(0, 2) +
        text.slice(2).replace(/\d+|[A-Z]+/g, (run) => (run < 'A' ? this.digits(run) : this.letters(run).toUpperCase()))
      );
    return this.clock(text) ?? this.number(text);
  }

  /** A tool may ask how long ago a date was, so it stays on its side of the clock, at about its distance. */
  private date(iso: string): string {
    const days = Math.round((Date.parse(iso) - this.now) / DAY);
    const distance = Math.ceil(Math.abs(days) * 0.8) + 1 + this.below(Math.ceil(Math.abs(days) * 0.4) + 3);
    return new Date(this.now + (days < 0 ? -distance : distance) * DAY).toISOString().slice(0, 10);
  }

  private upToTwelve(like: string): string {
    return String(1 + this.below(12)).padStart(like.length, '0');
  }

  private clock(text: string): string | undefined {
    const [found, lead, hour, , , , seconds = ''] = CLOCK.exec(text) ?? [];
    if (found === undefined) return undefined;
    const minutes = String(15 * this.below(4)).padStart(2, '0');
    return `${lead}${String(9 + this.below(3)).padStart(hour!.length, '0')}:${minutes}${seconds.replace(/\d/g, '0')}${text.slice(found.length)}`;
  }

  private hex(text: string): string {
    // A UUID says its version and its variant in two of its digits.
    const isUuid = /^.{8}(-.{4}){3}-.{12}$/.test(text);
    const made = text.replace(/[^-]/g, (char, at: number) =>
      isUuid && at === 14 ? char : isUuid && at === 19 ? '9' : this.below(16).toString(16),
    );
    return /[A-F]/.test(text) ? made.toUpperCase() : made;
  }

  /** A card keeps its brand, and a phone number its country. One in North America is from the range kept for fiction. */
  private number(text: string): string | undefined {
    if (!/^[+(]?\d[\d ().-]{5,}\d$/.test(text)) return undefined;
    const digits = text.replace(/\D/g, '');
    const country = text.startsWith('+') ? (parsePhone(text)?.countryCallingCode ?? '') : '';
    if (country === '1' && digits.length === 11) return withDigits(text, `120255501${this.digits('10')}`);
    const kept = country || (passesLuhn(text) ? digits.slice(0, digits.startsWith('4') ? 1 : 2) : '');
    return withDigits(text, kept + this.digits(digits.slice(kept.length)));
  }
}
