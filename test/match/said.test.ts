import fc from 'fast-check';
import { expect, test } from 'vitest';
import { saysReference } from '../../harness/match/said.js';

test.each([
  'It is CLM-40817.',
  'It is **clm-40817**',
  'C L M, 4 0 8 1 7. 2 more things:',
  'C. L. M. dash four zero eight one seven',
  'Charlie Lima Mike forty eight seventeen',
  'C as in Charlie, L as in Lima, M for Mike, four oh eight one seven',
  '<say-as interpret-as="characters">CLM</say-as><break time="300ms"/>40817',
  'CLM\u201140\u00a0817',
  'C L M cuatro cero ocho uno siete',
  '番号はCLM-40817です',
])('gives CLM-40817: %s', (text) => expect(saysReference(text, 'CLM-40817')).toBe(true));

test.each([
  'CLM-408170',
  'CLM-40817-2',
  'CLM-40817A',
  'XCLM-40817',
  'OLD-CLM-40817',
  'C L M 4 0 8 1 7 3',
  'CLM-40871',
  '40817',
  'CLM is the prefix, and then 40817',
])('does not give CLM-40817: %s', (text) => expect(saysReference(text, 'CLM-40817')).toBe(false));

test.each([
  ['Your number is T-1055', true],
  ['one oh double five', true],
  ['ten fifty five', true],
  ['It costs 10.55', false],
  ['at 10:55', false],
  ['21055', false],
  ['2 1 0 5 5', false],
])('a bare number, 1055: %s', (text, is) => expect(saysReference(text, '1055')).toBe(is));

test('any reference is found when spaced out, and not with one digit changed', () => {
  const reference = fc.stringMatching(/^[A-Z]{2,3}-[A-Z0-9]{3,8}[0-8]$/);
  const property = fc.property(reference, fc.constantFrom('', ' ', ', ', '. '), (code, gap) => {
    const say = (text: string) => `Please note ${[...text].join(gap)}, thank you.`;
    const other = code.slice(0, -1) + (Number(code.at(-1)) + 1);
    return saysReference(say(code), code) && !saysReference(say(other), code);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test.each([
  ['Your order is 000012.', true],
  ['Logged as INC0012', true],
  ['Your order is 100012.', false],
  ['Your order is 000123.', false],
  ['Ring 0800 0012', false],
])('a number with zeros before it, 12: %s', (text, is) => expect(saysReference(text, '12')).toBe(is));
