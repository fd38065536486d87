import { expect, test } from 'vitest';
import { handoffFinds } from '../support/abl-routes.js';

test.each([
  [['HISTORY: last_4'], [expect.stringContaining('Tyres will ask "Your plate?" again: only the history holds')]],
  [['HISTORY: last_4', 'PASS: [plate]'], []],
])('an answer on a route with %j', async (keys, finds) => {
  expect(await handoffFinds('route-history-short', keys)).toEqual(finds);
});
