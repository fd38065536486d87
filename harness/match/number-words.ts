export const TEENS = 'ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
export const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';

/** The words for each run of numbers, folded. Forms of one number are joined by a slash. */
const RUNS: [first: number, step: number, languages: string[]][] = [
  [
    10,
    1,
    [
      TEENS,
      'diez once doce trece catorce quince dieciseis diecisiete dieciocho diecinueve',
      'dix onze douze treize quatorze quinze seize',
      'zehn elf zwolf/zwoelf dreizehn vierzehn funfzehn/fuenfzehn sechzehn siebzehn achtzehn neunzehn',
      'dez onze doze treze catorze/quatorze quinze dezesseis/dezasseis dezessete/dezassete dezoito dezenove/dezanove',
    ],
  ],
  [
    20,
    10,
    [
      TENS,
      'veinte/veinti treinta cuarenta cincuenta sesenta setenta ochenta noventa',
      'vingt/vingts trente quarante cinquante soixante septante huitante nonante',
      'zwanzig dreissig vierzig funfzig/fuenfzig sechzig siebzig achtzig neunzig',
      'vinte trinta quarenta cinquenta sessenta setenta oitenta noventa',
    ],
  ],
  [
    100,
    100,
    [
      'hundred/cent/cents/hundert',
      'cien/ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos',
      'cem/cento duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos novecentos',
    ],
  ],
  [1000, 0, ['thousand/mil/mille/tausend']],
];

/** The words for each digit, English first. */
export const DIGITS = [
  'zero oh nought cero null',
  'one uno un eins ein um',
  'two dos deux zwei zwo dois',
  'three tres trois drei',
  'four cuatro quatre vier quatro',
  'five cinco cinq funf fuenf',
  'six seis sechs meia',
  'seven siete sept sieben sete',
  'eight ocho huit acht oito',
  'nine niner nueve neuf neun nove',
];

export const NUMBER_WORDS = new Map<string, number>([
  ...DIGITS.flatMap((words, digit) => words.split(' ').map((word) => [word, digit] as const)),
  ...RUNS.flatMap(([first, step, languages]) =>
    languages.flatMap((words) =>
      words.split(' ').flatMap((forms, at) => forms.split('/').map((word) => [word, first + step * at] as const)),
    ),
  ),
]);

const AND = ['and', 'y', 'e', 'et', 'und'];
const PART = new RegExp([...NUMBER_WORDS.keys(), 'und'].sort((a, b) => b.length - a.length).join('|'), 'g');

/** The number so far, with the next word of it. `undefined` if that word starts another. */
function extended(total: number, next: number, isCompound: boolean): number | undefined {
  const [units, tens, hundreds] = [total % 10, total % 100, total % 1000];
  if (next === 1000) return total < 1000 ? total * 1000 : undefined;
  if (next === 100 && hundreds > 0 && hundreds < 100) return total + hundreds * 99;
  // quatre-vingt, soixante-treize, and dreiundsiebzig.
  if (next === 20 && tens === 4 && !isCompound) return total + 76;
  const fits =
    (next >= 100 ? hundreds : next >= 10 ? tens : units) === 0 ||
    (next >= 10 && next < 20 && (tens === 60 || tens === 80)) ||
    (isCompound && next >= 20 && next < 100 && tens < 10);
  return fits && total > 0 && next > 0 ? total + next : undefined;
}

/** A word that is several number words in one, as German and Spanish write them. */
function compoundOf(word: string): number | undefined {
  const parts: string[] = word.match(PART) ?? [];
  if (parts.length < 2 || parts.join('') !== word) return undefined;
  const [first, ...rest] = parts.flatMap((part) => NUMBER_WORDS.get(part) ?? []);
  return rest.reduce((total: number | undefined, next) => total && extended(total, next, true), first);
}

/** Each number that the first of these words can begin, and how many words it takes. */
export function* numbersIn(words: string[]): Generator<[value: number, length: number]> {
  let total: number | undefined;
  for (const [at, word] of words.entries()) {
    if (at > 0 && AND.includes(word)) continue;
    const next = NUMBER_WORDS.get(word) ?? compoundOf(word);
    total = at === 0 || next === undefined ? next : extended(total!, next, false);
    if (total === undefined) return;
    yield [total, at + 1];
  }
}
