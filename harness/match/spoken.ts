import { DIGITS, NUMBER_WORDS, numbersIn, TEENS, TENS } from './number-words.js';
import { folded, tokenise, type Span, type Text, type Token } from './text.js';

export interface SpokenToken extends Token {
  /** The word itself, and then the letter or digits that it may stand for. */
  readings: string[];
}

/** A longer value is prose, which nobody spells out. */
const LONGEST_SPELLED = 200;

const ALPHABET =
  'alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike november oscar papa ' +
  'quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu';
const REPEATS = new Map(Object.entries({ double: 2, triple: 3, treble: 3 }));

const NUMBERS = new Map<string, string>([
  ...DIGITS.flatMap((words, digit) => words.split(' ').map((word) => [word, `${digit}`] as const)),
  ...TEENS.split(' ').map((word, at) => [word, `${10 + at}`] as const),
  ...TENS.split(' ').map((word, at) => [word, `${20 + 10 * at}`] as const),
]);
const LETTERS = new Set(ALPHABET.split(' '));

const NUMBER_WORD = new RegExp(`(?<![a-z])(${[...NUMBERS.keys()].join('|')})(?![a-z])`);
const hasOtherDigits = ({ raw }: Text): boolean => NUMBER_WORD.test(folded(raw)) || /[^\P{N}\d]/u.test(raw);

/** The English names of the digits. */
export const DIGIT_NAMES = DIGITS.map((words) => words.split(' ')[0]!);

/** What is said between the characters of a code: markup for speech, "as in Alpha", and the names of its punctuation. */
const ASIDE =
  /<\/?[a-z][^<>]{0,200}>|(?<=\b([a-z]),? )(?:as in|for|like|de|comme|wie) \1\p{L}+|\b(?:dash|hyphen|slash|dot|underscore|capital|gui[oó]n|tiret|(?:binde)?strich|traço|hífen)\b/giu;

/** A text with its asides blanked, so that every position stays as it was. */
export function withoutAsides(text: string): string {
  return text.replace(ASIDE, (aside) => ' '.repeat(aside.length));
}

export function spokenTokens({ raw }: Text): SpokenToken[] {
  const tokens: SpokenToken[] = [];
  for (const { word, start, end, offset } of tokenise(withoutAsides(raw))) {
    const spoken = NUMBERS.get(word) ?? (LETTERS.has(word) ? word[0] : undefined);
    const [before, sound] = [tokens.at(-1), spoken ?? word];
    if (before && sound.length === 1) {
      // "double five" is 5 and 5; "seventy four" is 7 and 4.
      const [name = '', number = ''] = before.readings;
      if (REPEATS.has(name)) before.readings.push(sound.repeat(REPEATS.get(name)! - 1));
      else if (/^[2-9]0$/.test(number) && spoken && /[1-9]/.test(sound)) before.readings.push(number[0]!);
    }
    tokens.push({ word, start, end, offset, readings: spoken ? [word, spoken] : [word] });
  }
  return tokens;
}

/** Where each reading of `wanted` that starts at a token ends. */
function endsOf(tokens: SpokenToken[], at: number, wanted: string): number[] {
  return (tokens[at]?.readings ?? []).flatMap((reading) => {
    if (reading === wanted) return tokens[at]!.end;
    return wanted.startsWith(reading) ? endsOf(tokens, at + 1, wanted.slice(reading.length)) : [];
  });
}

/** Where whole words of a text, read aloud, give the folded letters and digits of `wanted`. */
export function spokenSpans(text: Text, wanted: string): Span[] {
  // An audit asks this of every message, and most lack one of the digits.
  const lacksDigit = [...wanted].some((char) => char <= '9' && !text.raw.includes(char));
  if (wanted.length > LONGEST_SPELLED || (lacksDigit && !text.cached(hasOtherDigits))) return [];
  const tokens = text.cached(spokenTokens);
  return tokens.flatMap(({ start }, at) => endsOf(tokens, at, wanted).map((end) => ({ start, end })));
}

/** What a speaker puts between the digits of one number. */
const FILLERS = new Set('uh um er erm eh ah hm and then y luego et puis euh und dann ahm e depois'.split(' '));
const MOST_FILLERS = 2;
const LONGEST_NUMBER = 12;

/** Where each way of dictating `digits` that starts at a token ends. */
function dictatedEnds(tokens: SpokenToken[], at: number, digits: string, fillers: number): number[] {
  const token = tokens[at];
  if (!token) return [];
  const words = tokens.slice(at, at + LONGEST_NUMBER).map(({ word }) => word);
  const numbers = [...numbersIn(words)].map(([value, length]) => [String(value), length] as const);
  const isNew = ([group, length]: readonly [string, number]): boolean => length > 1 || !token.readings.includes(group);
  const groups = [...token.readings.map((reading) => [reading, 1] as const), ...numbers.filter(isNew)];
  const ends = groups.flatMap(([group, length]) => {
    if (group === digits) return tokens[at + length - 1]!.end;
    return digits.startsWith(group) ? dictatedEnds(tokens, at + length, digits.slice(group.length), MOST_FILLERS) : [];
  });
  return fillers > 0 && FILLERS.has(token.word)
    ? [...ends, ...dictatedEnds(tokens, at + 1, digits, fillers - 1)]
    : ends;
}

/** Where a text gives a run of digits as people dictate one: in groups that are read as numbers, and with hesitations. */
export function dictatedSpans(text: Text, digits: string): Span[] {
  if (!/^\d{3,32}$/.test(digits)) return [];
  const tokens = text.cached(spokenTokens);
  const mayStart = ({ word, readings }: SpokenToken): boolean =>
    readings.length > 1 || word[0] === digits[0] || NUMBER_WORDS.has(word) || word.length > 8;
  return tokens.flatMap((token, at) =>
    mayStart(token) ? dictatedEnds(tokens, at, digits, 0).map((end) => ({ start: token.start, end })) : [],
  );
}
