import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findBlanketPromise, isBlanketPromise } from '../../harness/guess/promise/index.js';
import { blanket, notBlanket } from './samples.js';

test.each(blanket)('blanket: %j', (text) => {
  expect(isBlanketPromise(text)).toBe(true);
});

describe.each(Object.entries(notBlanket))('%s', (_, texts) => {
  test.each(texts)('%j', (text) => {
    expect(findBlanketPromise(text)).toBeUndefined();
  });
});

test.each([
  ['One moment. They have everything. Goodbye.', 'They have everything.'],
  ['Hold on. ${desk.name} has all the details.', '${desk.name} has all the details.'],
  ['<p>Hold on</p><p>They&#39;ll have <b>everything</b></p>', "They'll have everything"],
  ['# Transfer\n\n- Be brief\n- Say that **nothing**\n  needs repeating', 'Say that nothing needs repeating'],
])('returns the sentence of %j', (text, sentence) => {
  expect(findBlanketPromise(text)).toBe(sentence);
});

test('typography and markup never change the verdict', () => {
  const restyles: ((text: string) => string)[] = [
    (text) => text.toUpperCase(),
    (text) => text.toLowerCase(),
    (text) => text.replaceAll("'", '’'),
    (text) => text.normalize('NFD').replace(/\p{M}/gu, ''),
    (text) => text.replaceAll(' ', '\u00a0 '),
    (text) => `<speak>${text}<break time="1s"/></speak>`,
    (text) => `Thanks, {name}. ${text}`,
  ];
  const sample = fc.constantFrom(...blanket, ...Object.values(notBlanket).flat());
  fc.assert(
    fc.property(sample, fc.shuffledSubarray(restyles), (text, chosen) => {
      expect(isBlanketPromise(chosen.reduce((result, restyle) => restyle(result), text))).toBe(blanket.includes(text));
    }),
    { seed: 1, numRuns: 400 },
  );
});
