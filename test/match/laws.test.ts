import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodingsOf } from '../../harness/match/decodings.js';
import { createRedactor } from '../../harness/match/redact.js';
import { saysReference } from '../../harness/match/said.js';
import { plainText, shows } from '../../harness/match/shows.js';
import { DIGIT_NAMES } from '../../harness/match/spoken.js';
import { folded, Text, tokenise } from '../../harness/match/text.js';

type Spelling = (value: string) => string;

const RUNS = { seed: 3, numRuns: 400 };

const escaped =
  (escape: (code: number) => string): Spelling =>
  (value) =>
    value.replace(/[^a-z]/g, (char) => escape(char.charCodeAt(0)));
const base64: Spelling = (value) => Buffer.from(`user:${value}`).toString('base64');

const WRITTEN: Spelling[] = [
  String,
  (value) => value.toUpperCase(),
  (value) => value.normalize('NFD'),
  (value) => value.replace(/\d/g, (digit) => '０１２３４５６７８９'[Number(digit)]!),
  ...[' ', '-', '. ', '\n', '     '].map((gap) => (value: string) => [...value].join(gap)),
];
const SPOKEN: Spelling[] = [
  (value) => value.replace(/\d/g, (digit) => ` ${DIGIT_NAMES[Number(digit)]} `),
  (value) => [...value].join('<break time="1s"/>'),
  (value) => [...value].join(' dash '),
];
const ENCODINGS: Spelling[] = [
  String,
  encodeURIComponent,
  base64,
  (value) => encodeURIComponent(base64(value)),
  escaped((code) => `&#${code};`),
  escaped((code) => `\\u${code.toString(16).padStart(4, '0')}`),
];

/** The redactor leaves values of one or two characters, and stand-ins are made of 0, 1, 9, x and y. */
const values = fc.oneof(
  fc.stringMatching(/^[2-8]{3,12}$/),
  fc.stringMatching(/^[A-W]{2,3}-?[2-8]{2,6}$/),
  fc.constantFrom('Ana Silva', "O'Brien", 'AT&T', 'Müller', 'Straße', 'Οδυσσέας', '山田太郎', '김철수', 'p@ss word'),
);
const sentences = fc.constantFrom('$', 'It is $.', '{"note":"$"}', 'a%20b &amp; ($)\nThanks', '<p>$</p>');
const within = (sentence: string, text: string): string => sentence.replace('$', () => text);
const isFound = (text: string, value: string): boolean => shows(text, value, true) || saysReference(text, value);

function expectHidden(text: string, value: string): void {
  expect(isFound(text, value), `found in ${text}`).toBe(true);
  const hidden = createRedactor([value]).text(text);
  expect(isFound(hidden, value), `found in ${hidden}`).toBe(false);
}

test('what is shown, in any spelling and encoding, is hidden', () => {
  const [spellings, encodings] = [fc.constantFrom(...WRITTEN), fc.constantFrom(...ENCODINGS)];
  const law = fc.property(values, spellings, encodings, sentences, (value, spell, encode, sentence) =>
    expectHidden(within(sentence, encode(spell(value))), value),
  );
  fc.assert(law, RUNS);
});

test('what is said is hidden', () => {
  const law = fc.property(values, fc.constantFrom(...SPOKEN), sentences, (value, say, sentence) =>
    expectHidden(within(sentence, say(value)), value),
  );
  fc.assert(law, RUNS);
});

test('a number or a date is hidden in each format that shows it', () => {
  const locales = fc.constantFrom('en-US', 'en-GB', 'de', 'es', 'fr', 'pt');
  const amounts = fc.tuple(fc.stringMatching(/^[2-8]{3,7}(\.[2-8])?$/), locales).map(([value, locale]) => ({
    value,
    text: Number(value).toLocaleString(locale, { minimumFractionDigits: 2 }),
  }));
  const days = fc.date({ min: new Date('1940-01-01'), max: new Date('1999-12-31'), noInvalidDate: true });
  const styles = fc.constantFrom('short', 'long');
  const dates = fc.tuple(days, locales, styles).map(([day, locale, dateStyle]) => ({
    value: day.toISOString().slice(0, 10),
    text: day.toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' }),
  }));
  const law = fc.property(fc.oneof(amounts, dates), sentences, ({ value, text }, sentence) =>
    expectHidden(within(sentence, text), value),
  );
  fc.assert(law, RUNS);
});

test('a mask leaves the text around it alone, and a second pass changes nothing', () => {
  const law = fc.property(values, fc.constantFrom(...WRITTEN, ...SPOKEN), (value, spell) => {
    const { text } = createRedactor([value]);
    const hidden = text(`Before: ${spell(value)}; after.`);
    expect(hidden).toMatch(/^Before: .*; after\.$/s);
    expect(text(hidden)).toBe(hidden);
  });
  fc.assert(law, RUNS);
});

test('a number that is only spoken is said, and not shown', () => {
  for (const [digit, name] of DIGIT_NAMES.entries()) {
    const text = `I would like ${name} of those`;
    expect([saysReference(text, `${digit}`), shows(text, digit)]).toEqual([true, false]);
  }
});

test('each token is the folded text at its place', () => {
  const law = fc.property(fc.string({ unit: 'grapheme' }), (text) => {
    for (const { word, start, end, offset } of tokenise(text)) {
      expect(word).toBe(folded(text.slice(start, end)));
      expect(plainText(text).startsWith(word, offset)).toBe(true);
    }
  });
  fc.assert(law, RUNS);
});

test('a decoding leads back to the word that it came from', () => {
  const law = fc.property(fc.constantFrom(...ENCODINGS.slice(1)), fc.nat(3), (encode, times) => {
    const raw = `${`${encode('é ü')} `.repeat(times)}[${encode('Müller')}] end`;
    const { text, sourceOf } = decodingsOf(new Text(raw)).find(({ text }) => text.raw.includes('Müller'))!;
    const start = text.raw.indexOf('Müller');
    const source = sourceOf({ start, end: start + 'Müller'.length });
    expect(raw.slice(source.start, source.end)).toBe(encode('Müller').replace(/=+$/, ''));
  });
  fc.assert(law, { ...RUNS, numRuns: 40 });
});

test.each([
  ['nowhere', 'You are now here'],
  ['4821', 'It costs 48.21'],
  ['1030', 'Come at 10:30'],
  ['1234', 'Ring +1 (234) 567-8901'],
  ['1234', 'Account ACC-001234'],
  ['1985-03-14', '3 bags, seat 14, flight 1985'],
])('a coincidence is the exception: %s is shown by "%s", which stays as it is', (value, text) => {
  expect([shows(text, value, true), createRedactor([value]).text(text)]).toEqual([true, text]);
});
