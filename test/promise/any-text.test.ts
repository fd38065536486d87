import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claimsPassedOn, findBlanketPromise, mentionOf } from '../../harness/guess/promise/index.js';

test('any text is accepted, and a phrase set down in it is found', () => {
  const text = fc.string({ unit: 'grapheme' });
  fc.assert(
    fc.property(text, text, (before, after) => {
      expect(() => claimsPassedOn(before + after)).not.toThrow();
      expect(mentionOf(`${before}\n\nyour name\n\n${after}`, 'your name')).not.toBe('absent');
    }),
    { seed: 1, numRuns: 200 },
  );
});

// Processor time, with a wide margin: a busy machine passes, and quadratic matching would take minutes.
test.each([
  'Ask for your name. ',
  'never say they have everything ',
  'your name, ',
  'nicht dann ',
  '<a',
  '{',
  ' ',
  'a',
])('100 kB of %j is read to the end in time', (unit) => {
  const prompt = `${unit.repeat(100_000 / unit.length)}\n\nNothing needs repeating.`;
  const start = process.cpuUsage();
  expect(findBlanketPromise(prompt)).toBe('Nothing needs repeating.');
  mentionOf(prompt, 'your name');
  expect(process.cpuUsage(start).user / 1e6).toBeLessThan(10);
});
