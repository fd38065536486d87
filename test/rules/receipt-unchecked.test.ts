import { expect, test } from 'vitest';
import { tool } from '../support/agent.js';
import { CLAIMS, RECEIPT, told, twins } from './receipts.js';

test('a tool that only refuses, in prose, is no mistake in the contract', async () => {
  const refusing = { receipts: [{ tool: 'submit', reference: [] }], say: '', result: "'Sorry, no tables are free.'" };
  expect(await told(refusing)).toEqual(['warning receipt-unchecked submit()']);
});

twins({
  'an action that never succeeds': {
    broken: { backend: { [CLAIMS]: { status: 422, json: {} } } },
    finds: 'warning receipt-unchecked',
    sound: {},
  },
});

test.each([
  [
    { receipts: [{ ...RECEIPT, reference: 'referense' }] },
    'has no reference at "referense". Did you mean "reference"?',
  ],
  [{ receipts: [{ tool: 'submit', reference: 'ref.id' }] }, 'has no reference at "ref.id"'],
  [{ receipts: [{ ...RECEIPT, match: { state: 'filed' } }] }, 'has the "state" that match names'],
  [{ receipts: [{ ...RECEIPT, tool: 'sumbit' }] }, 'receipts: the agent has no tool "sumbit". Did you mean "submit"?'],
  [{ receipts: [{ ...RECEIPT, pattern: '(' }] }, 'write a regular expression'],
  [{ receipts: [{ tool: 'submit', reference: [] }], result: "'Filed AB-12 and CD-34 today.'" }, 'Give a pattern'],
  [{ top: tool('greet', ''), journeys: { idle: ['greet'] } }, 'no journey calls a tool that has a receipt'],
  [{ wording: { line: { spoken: 'after' as const, source: { receipt: 'greet' } } } }, 'is not a tool in receipts'],
])('a receipt that cannot be measured is no finding and no pass: %j', async (sketch, message) => {
  expect(await told(sketch)).toEqual([expect.stringContaining(message)]);
});
