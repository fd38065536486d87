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

/** Sends `kept` of the conversation, between messages that the route writes itself. */
const adding = (kept: string, note: string) => `(data) => {
  const own = (role) => [1, 2].map(() => ({ type: 'message', role, content: ${note} }));
  return { ...data, inputHistory: [...own('user'), ...${kept}, ...own('system')], preHandoffItems: [], newItems: [] };
}`;

test.each([
  ['a fixed message', adding('[]', "'Be brief.'"), 'none'],
  ['a message that shows a fact', adding('[]', "'It is about ' + data.runContext.context.order"), 'summary'],
  ['a message that follows the talk', adding('[]', "data.inputHistory.length + ' were said.'"), 'summary'],
  ['six messages among four of its own', adding('data.inputHistory.slice(-6)', "'Be brief.'"), { last: 6 }],
])('a route that sends %s is seen as what it is', async (_, filter, history) => {
  const report = await checkDesks({ filter, handoff: { history: history as 'none' } });
  expect(listed(report)).toEqual([]);
  expect(report.contracts![0]!.routes![0]!.measured!.history).toEqual(history);
});
