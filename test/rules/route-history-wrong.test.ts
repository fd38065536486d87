import { expect, test } from 'vitest';
import { listed } from '../support/agent.js';
import { checkDesks, keepingLast, toldOf } from './receivers.js';

test.each([
  ['all' as const, keepingLast(6), undefined],
  ['none' as const, undefined, keepingLast(0)],
  [{ last: 6 }, keepingLast(20), keepingLast(6)],
])('a route that should send %j', async (history, broken, sound) => {
  expect(await toldOf({ handoff: { history }, filter: broken })).toEqual(['route-history-wrong']);
  expect(await toldOf({ handoff: { history }, filter: sound })).toEqual([]);
});

test('the route is listed with its size, the least history that would do, and its reason', async () => {
  const report = await checkDesks({
    routes: { reasons: { 'Triage -> Refunds': 'For audit.', Refunds: 'For audit.' } },
  });
  expect(listed(report)).toEqual([]);
  const [route] = report.contracts![0]!.routes!;
  expect(route).toMatchObject({
    to: 'Refunds',
    journeys: ['refund'],
    least: 'none',
    reason: 'For audit.',
    measured: { history: 'all' },
  });
  expect(route!.measured!.messages).toBeGreaterThan(40);
});

test('a misspelt receiver cannot be checked', async () => {
  expect(await toldOf({ handoff: { to: 'Refund' } })).toEqual([expect.stringContaining('Did you mean "Refunds"?')]);
});
