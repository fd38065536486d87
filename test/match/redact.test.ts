import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRedactor, maskOf } from '../../harness/match/redact.js';
import { saysReference } from '../../harness/match/said.js';
import { shows } from '../../harness/match/shows.js';

test.each([
  ['4821', 'PIN 4821.', 'PIN 0000.'],
  ['4821', 'It is 4-8-2-1, or 48 21', 'It is 0-0-0-0, or 00 00'],
  ['4821', 'four eight two one', 'xxxx xxxxx xxx xxx'],
  ['4821', 'PIN ４８２１', 'PIN 0000'],
  ['4821', 'forty eight twenty one', 'xxxxx xxxxx xxxxxx xxx'],
  ['4421', 'double four, two, one', 'xxxxxx xxxx, xxx, xxx'],
  ['4821', 'It is 4,821', 'It is 0,000'],
  ['KB7', 'kilo bravo siete', 'xxxx xxxxx xxxxx'],
  ['Müller', 'Born MULLER', 'Born XXXXXX'],
  ['4821', 'Basic YW5hOjQ4MjE=', 'Basic XX0xXxX0XxX='],
  ['4821', 'as hex 34383231', 'as hex 00000000'],
  ['4242424242424242', 'card 4242 4242 4242 4242', 'card 0000 0000 0000 0000'],
  ['p@ss word', '?q=p%40ss%20word', '?q=x%00xx%00xxxx'],
  ['Orange', 'O-R-A-N-G-E, orange', 'X-X-X-X-X-X, xxxxxx'],
  ['山田', '旧姓は山田です', '旧姓はxxです'],
  ['1985-03-14', 'Born 14 March 1985, paid 2 May 2026', 'Born 00 Xxxxx 0000, paid 2 May 2026'],
])('%s is hidden in "%s"', (secret, text, hidden) => {
  expect(createRedactor([secret]).text(text)).toBe(hidden);
});

test.each([
  ['Orange', 'No cause for anger'],
  ['Harris', 'Mr Harrison'],
  ['nowhere', 'You are now here'],
  ['4821', 'Order 148210 for $48.21'],
  ['1225', 'Due 2026-12-25'],
  ['2026', 'Due 2026-12-25'],
  ['7', 'Gate 7'],
])('%s leaves "%s" alone', (secret, text) => {
  expect(createRedactor([secret]).text(text)).toBe(text);
});

test('a secret as long as a document is hidden', () => {
  const letter = 'Dear bank, 12 words. '.repeat(2500);
  expect(createRedactor([letter]).text(`<${letter}>`)).toBe(`<${maskOf(letter)}>`);
});

test('a date’s stand-in is a date', () => {
  expect(['1985-03-14', '1985-03-14T10:30:00.000Z'].map(maskOf)).toEqual(['1900-01-01', '1900-01-01T00:00:00.000Z']);
});

test('no secret outlives redaction, plain or encoded', () => {
  const encodings = [String, encodeURIComponent, btoa, (text: string) => Buffer.from(text).toString('hex')];
  fc.assert(
    fc.property(
      fc.stringMatching(/^[1-9a-w][1-9a-wA-W@ -]{2,14}[1-9a-w]{3}$/),
      fc.constantFrom(...encodings),
      (secret, encode) => {
        expect(createRedactor([secret]).text(`sent ${encode(secret)} today`)).not.toContain(encode(secret));
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

test('a code is hidden in every spelling that a matcher reads', () => {
  const NAMES = [
    'zero one two three four five six seven eight nine',
    'cero uno dos tres cuatro cinco seis siete ocho nueve',
    'null eins zwei drei vier fünf sechs sieben acht neun',
    'zéro un deux trois quatre cinq six sept huit neuf',
    'zero um dois três quatro cinco meia sete oito nove',
    '０ １ ２ ３ ４ ５ ６ ７ ８ ９',
  ].map((names) => names.split(' '));
  fc.assert(
    fc.property(
      fc.stringMatching(/^[2-8]\d{3,7}$/),
      fc.constantFrom(...NAMES),
      fc.constantFrom(' ', ', ', '-'),
      fc.constantFrom(String, (text: string) => text.toUpperCase()),
      (code, names, gap, cased) => {
        const text = `Es ${cased([...code].map((digit) => names[Number(digit)]).join(gap))}. Gracias`;
        expect(saysReference(text, code) || shows(text, code)).toBe(true);
        expect(createRedactor([code]).text(text)).toMatch(/^Es [xX0 ,-]+\. Gracias$/);
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

test.each([
  'setenta y tres, noventa y uno, cincuenta y cuatro',
  'setenta e três, noventa e um, cinquenta e quatro',
  'soixante-treize quatre-vingt-onze cinquante-quatre',
  'dreiundsiebzig einundneunzig vierundfünfzig',
  'siebenhundertneununddreißig einhundertvierundfuenfzig',
  'seven hundred and thirty-nine, one hundred fifty-four',
  'seven hundred thirty-nine thousand one hundred fifty-four',
  'setecientos treinta y nueve, ciento cincuenta y cuatro',
  'seven three nine, and then one five four',
  '7, 3, 9, uh, 1, 5, 4',
])('a PIN that is dictated as %j is masked, and another number is not', (said) => {
  const text = `It is: ${said}. Thanks.`;
  expect(createRedactor(['739154']).text(text)).toBe(`It is: ${maskOf(said)}. Thanks.`);
  expect(createRedactor(['739155']).text(text)).toBe(text);
});
