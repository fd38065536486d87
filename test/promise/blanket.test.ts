import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findBlanketPromise, isBlanketPromise, promisesIn } from '../../harness/guess/promise/index.js';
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

test.each([
  ["One moment, and you won't have to go through it all again.", "won't have to go through it all again"],
  ['Hold on: {agent} is fully briefed.', 'fully briefed'],
  ['Tranquilo, nadie le pedirá que lo cuente otra vez.', 'nadie le pedirá que lo cuente otra vez'],
])('names the words of %j that it read so', (text, words) => {
  expect(promisesIn(text)).toEqual([{ sentence: text, words, isNearMiss: false }]);
});

test.each([
  "I've passed on your order number, so you won't have to go through it again.",
  "You probably won't need to repeat yourself.",
  'The team has your details.',
])('a near miss: %j', (text) => {
  expect(promisesIn(text).map(({ isNearMiss }) => isNearMiss)).toEqual([true]);
});

test('on model-labelled sentences by another writer, nine in ten are found, and under one in twenty is false', () => {
  const lines = readFileSync(new URL('sentences.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const share = (isBlanket: boolean) => {
    const some = lines.map((line) => JSON.parse(line)).filter(({ label }) => (label === 'blanket') === isBlanket);
    return some.filter(({ text }) => isBlanketPromise(text)).length / some.length;
  };
  expect(share(true)).toBeGreaterThanOrEqual(0.9);
  expect(share(false)).toBeLessThan(0.05);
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
