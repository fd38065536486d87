import { expect, test } from 'vitest';
import { handoffFinds } from '../support/abl-routes.js';

test.each([
  ['full', 'none', [expect.stringContaining('so it reads what was not meant for it')]],
  ['none', 'all', [expect.stringContaining('so it may ask what the customer has already said')]],
  ['full', 'all', []],
])('a route with the history %s, where the contract says %s', async (sent, history, finds) => {
  expect(await handoffFinds('route-history-wrong', [`HISTORY: ${sent}`], { history })).toEqual(finds);
});
