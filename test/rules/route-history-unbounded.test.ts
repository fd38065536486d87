import { expect, test } from 'vitest';
import { ablScans } from '../support/abl.js';
import { contractFinds, routed } from '../support/abl-routes.js';

const at = (line, severity = 'advice') => `${severity} route-history-unbounded desk:${line}`;

ablScans('route-history-unbounded', {
  'the whole conversation': [routed('HISTORY: full'), at(4)],
  'the default': [routed(), at(4)],
  'the last few messages': [routed('HISTORY: last_4')],
});

test.each([{ reasons: { Tyres: 'Audit' } }, { defaultHistory: { last: 4 } }])('%j settles it', async (routes) => {
  expect(await contractFinds('route-history-unbounded', routed(), routes)).toEqual([]);
});
