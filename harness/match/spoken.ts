import { folded, tokenise, type Span, type Text, type Token } from './text.js';

export interface SpokenToken extends Token {
  /** The word itself, and then the letter or digits that it may stand for. */
  readings: string[];
}

/** A longer value is prose, which nobody spells out. */
const LONGEST_SPELLED = 200;

const DIGITS = [
  'zero oh nought cero null',
  'one uno un eins um',
  'two dos deux zwei zwo dois',
  'three tres trois drei',
  'four cuatro quatre vier quatro',
  'five cinco cinq funf',
  'six seis sechs meia',
  'seven siete sept sieben sete',
  'eight ocho huit acht oito',
  'nine niner nueve neuf neun nove',
];
const TEENS = 'ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';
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
