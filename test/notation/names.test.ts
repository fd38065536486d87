import { expect, test } from 'vitest';
import { covers } from '../../harness/notation/fact-name.js';
import { likely } from '../../harness/guess/likely.js';
import { valueAt } from '../../harness/json/path.js';
import { bestTarget } from '../../harness/notation/target.js';

test.each([
  ['card', 'card.number', true],
  ['card', 'cardholder', false],
  ['retry_*', 'retry_count', true],
  ['pay(card)', 'pay(card.number)', true],
  ['*(pin)', 'verify(pin)', true],
  ['pin', 'verify(pin)', false],
])('%s covers %s: %s', (pattern, fact, expected) => {
  expect(covers(pattern, fact)).toBe(expected);
});

test('a path reaches through dotted keys and JSON in a string', () => {
  expect(valueAt({ 'a.b': '{"c":[5]}' }, 'a.b.c.0')).toBe(5);
  expect(valueAt({}, 'constructor')).toBeUndefined();
});

test('a misspelling is likelier than a shared word, and a stranger is not offered', () => {
  expect(likely('order_id', ['order_total', 'orderId'])).toBe('orderId');
  expect(likely('order_id', ['city'])).toBeUndefined();
});

test('the most exact backend entry answers', () => {
  const entries = ['GET https://a.example/*', 'GET https://a.example/me'];
  expect(bestTarget(entries, 'GET https://a.example/me?v=2')).toBe(entries[1]);
  expect(bestTarget(entries, 'POST https://a.example/me')).toBeUndefined();
});
