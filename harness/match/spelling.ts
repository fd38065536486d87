/** A word or a run of digits in a text, with the letters or digits that it may stand for when spoken. */
export interface Token {
  text: string;
  start: number;
  end: number;
  /** In lower case. The word itself comes first. */
  readings: string[];
}

const DIGITS = [
  'zero oh nought cero zéro null',
  'one uno un eins um',
  'two dos deux zwei zwo dois',
  'three tres trois drei três',
  'four cuatro quatre vier quatro',
  'five cinco cinq fünf',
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

export const NUMBER_WORD = new RegExp(`(?<![a-z])(${[...NUMBERS.keys()].join('|')})(?![a-z])`, 'i');

/** Any word that stands for a digit or a letter. */
export const SPOKEN_WORD = new RegExp(`(?<![a-z])(${[...NUMBERS.keys(), ...LETTERS].join('|')})(?![a-z])`, 'i');

/** What is said between the characters of a code: markup for speech, "as in Alpha", and the names of its punctuation. */
const ASIDE =
  /<\/?[a-z][^<>]{0,200}>|(?<=\b([a-z]),? )(?:as in|for|like|de|comme|wie) \1\p{L}+|\b(?:dash|hyphen|slash|dot|underscore|capital|gui[oó]n|tiret|(?:binde)?strich|traço|hífen)\b/giu;
const TOKEN = /\p{Nd}+|[\p{Script=Latin}\p{M}]+|\p{L}/gu;

/** A text with its asides blanked, so that every position stays as it was. */
export function withoutAsides(text: string): string {
  return text.replace(ASIDE, (aside) => ' '.repeat(aside.length));
}

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: written, index: start } of text.matchAll(TOKEN)) {
    const word = written.normalize('NFKC').toLowerCase();
    const spoken = NUMBERS.get(word) ?? (LETTERS.has(word) ? word[0] : undefined);
    const token = { text: written, start, end: start + written.length, readings: spoken ? [word, spoken] : [word] };
    const before = tokens.at(-1);
    const sound = token.readings.at(-1)!;
    if (before && sound.length === 1) {
      // "double five" is 5 and 5; "seventy four" is 7 and 4.
      const [name = '', number = ''] = before.readings;
      if (REPEATS.has(name)) before.readings.push(sound.repeat(REPEATS.get(name)! - 1));
      else if (/^[2-9]0$/.test(number) && spoken && /[1-9]/.test(sound)) before.readings.push(number[0]!);
    }
    tokens.push(token);
  }
  return tokens;
}
