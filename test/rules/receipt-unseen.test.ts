import { expect, test } from 'vitest';
import { agent, audited, errorsOf, RECEIPT, result } from '../logs/support.js';

const sound = [result(), agent()];
const refund = { tool: 'refund', reference: 'refund_id', match: { ok: true } };
const check = (...events: object[]) => audited({ 'a.json': [...sound, ...events] }, { receipts: [RECEIPT, refund] });

test.each<[string, object[], string[]]>([
  [
    'issued a reference',
    [result({ ok: false }, 'refund'), result({ ok: true, refund_id: 'RF-77' }, 'refund'), agent('RF-77')],
    [],
  ],
  ['is in no log', [result({}, 'refunds')], ['No log has a result of refund.*Did you mean "refunds"']],
  ['never succeeded', [result({ ok: 'yes', refund_id: 'RF-77' }, 'refund')], ['none is a success']],
  [
    'succeeded with an empty reference',
    [result({ ok: true, refund_id: null }, 'refund')],
    ['succeeded 1 time with no'],
  ],
])('a tool that %s', async (_, events, expected) => {
  const { status, findings } = await check(...events);
  expect([status, findings.map(({ rule, message }) => `${rule} ${message}`)]).toEqual([
    'passed',
    expected.map((text) => expect.stringMatching(new RegExp(`^receipt-unseen .*${text}`, 's'))),
  ]);
});

test('a path that no success has makes the audit incomplete', async () => {
  const report = await check(result({ ok: true, refundId: 'RF-77' }, 'refund'));
  expect([report.status, errorsOf(report)]).toEqual([
    'incomplete',
    [expect.stringMatching(/none of its results has "refund_id".*Did you mean "refundId"/)],
  ]);
});
