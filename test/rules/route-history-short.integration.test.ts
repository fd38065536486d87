import { expect, test } from 'vitest';
import { keepingLast, toldOf } from './receivers.js';

test('an answer that only the last messages hold is lost in a longer conversation', async () => {
  const filter = keepingLast(8);
  expect(await toldOf({ filter, instructions: "'Refund the order.'" })).toEqual(['route-history-short pick(order)']);
  expect(await toldOf({ filter })).toEqual([]);
});
