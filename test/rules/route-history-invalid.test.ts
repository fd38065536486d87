import { expect, test } from 'vitest';
import { ablFindings, ablScans } from '../support/abl.js';
import { routed } from '../support/abl-routes.js';

const at = (line, severity = 'error') => `${severity} route-history-invalid desk:${line}`;

ablScans('route-history-invalid', {
  ...Object.fromEntries(
    ['FULL', '"none"', 'last_0', 'last_7', 'auto', '\n  mode: last_n\n  count: 7'].map((word) => [
      `takes ${JSON.stringify(word)}`,
      [routed(`HISTORY: ${word}`)],
    ]),
  ),
  ...Object.fromEntries(
    [
      'summary',
      'last_n',
      '{ mode: last_n, count: 7 }',
      '\n  mode: last_n\n  count: 0',
      '\n  mode: last_n',
      '\n  mode: recent\n  count: 2',
    ].map((word) => [`refuses ${JSON.stringify(word)}`, [routed(`HISTORY: ${word}`), at(5)]]),
  ),
});

test('says what is sent in its place, or that nothing compiles', async () => {
  const [ignored] = await ablFindings(routed('CONTEXT:\n  history: summary'));
  const [rejected] = await ablFindings(routed('HISTORY:\n  mode: last_n'));
  expect(ignored.message).toBe(
    'The history "summary" on the route to Tyres is not a strategy, so Tyres gets the default, which is the whole conversation.\nWrite summary_only.',
  );
  expect(rejected.message).toContain('the agent does not compile');
});
