import { expect, test } from 'vitest';
import { MOST_MISSES } from '../../harness/commands/audit/receipts.js';
import {
  agent,
  audited,
  countsOf,
  customer,
  FILED,
  lines,
  logProject,
  RECEIPT,
  REFERENCE,
  result,
} from '../logs/support.js';

const call = (...events: object[]) => ({ 'a.json': { id: 'call-1', events } });
const harms = (report) => report.findings.map(({ rule, message }) => `${rule}: ${message.split('\n')[0]}`);
const miss = (turn: number, end = 'was never told it') =>
  `receipt-missed: In conversation call-1, turn ${turn}, file_claim issued ${REFERENCE}, and the customer ${end}.`;

test.each<[string, object[], string, string[]]>([
  ['said by the model', [result(), agent(undefined, 'model')], '1/1/1/0/1', []],
  ['spaced for speech', [result(), agent('It is C L M, 4 8 2 1 3.')], '1/1/1/0/1', []],
  ['said by both', [result(), agent(undefined, 'model'), agent(undefined, 'tool')], '1/1/1/1/0', []],
  ['said before anything had shown it', [agent(), result()], '1/1/1/1/0', []],
  ['issued again later', [result(), agent(), customer(), result()], '1/1/1/0/1', []],
  ['never said', [result(), agent('Done.')], '1/0/0/0/0', [miss(1)]],
  ['said wrongly', [result(), agent(`It is ${REFERENCE}7.`)], '1/0/0/0/0', [miss(1)]],
  ['said late', [result(), customer(), agent()], '1/1/0/0/0', [miss(1, 'was not told it until turn 2')]],
  ['said only by the customer', [result(), customer(REFERENCE)], '1/0/0/0/0', [miss(1)]],
  ['quoted from the customer', [customer(REFERENCE), agent(), result()], '1/0/0/0/0', [miss(2)]],
  ['quoted from a draft', [result({ id: REFERENCE }, 'draft'), agent(), result()], '1/0/0/0/0', [miss(1)]],
  ['quoted in an earlier turn', [agent(undefined, 'tool'), customer(), result()], '1/0/0/0/0', [miss(2)]],
  ['one of two', [result(), result({ ...FILED, reference: 'CLM-7001' }), agent('CLM-7001')], '2/1/1/0/1', [miss(1)]],
])('a reference %s', async (_, events, counts, expected) => {
  const report = await audited(call(customer(), ...events));
  expect([countsOf(report), harms(report)]).toEqual([counts, expected]);
});

test('two tools that return one reference issue it once, and a repeat is counted', async () => {
  const receipts = [RECEIPT, { tool: 'check_claim', reference: 'id' }];
  const report = await audited(call(result(), agent(), result({ id: REFERENCE }, 'check_claim'), agent()), {
    receipts,
  });
  expect([report.status, countsOf(report), report.audit.logs.saidTwice]).toEqual(['passed', '1/1/1/0/1', 1]);
});

test.each([
  [{ rules: { 'receipt-missed': 'warning' } }, 'passed', 1],
  [{ ignore: [{ rule: 'receipt-missed', fact: 'file_claim', reason: 'It is emailed.' }] }, 'passed', 0],
  [{ ignore: [{ rule: 'receipt-missed', fact: 'other', reason: 'It is emailed.' }] }, 'failed', 1],
])('obeys %j', async (settings, status, amount) => {
  const report = await audited(call(result()), settings);
  expect([report.status, report.findings.length, countsOf(report)]).toEqual([status, amount, '1/0/0/0/0']);
});

test('a long list is capped and says so, and the counts are exact', async () => {
  const report = await audited({ 'a.jsonl': lines(Array.from({ length: MOST_MISSES + 2 }, () => [result()])) });
  expect([report.audit.receipts.issued, report.audit.logs.misses.length]).toEqual([MOST_MISSES + 2, MOST_MISSES]);
  expect(harms(report).at(-1)).toContain('2 more references from file_claim');
});

test.each([
  ['verify(phone)', { events: [result({}, 'verify', { phone: '5550142' }), result()] }],
  ['verify().caller', { events: [result('{"caller":{"line":5550142}}', 'verify'), result()] }],
  ['caller.phone', { state: { caller: { phone: '5550142' } }, events: [result()] }],
  ['phone_*', { events: [{ event: 'slot', name: 'intake.phone_number', value: '5550142' }, result()] }],
])('the secret %s stays out of the report', async (secret, log) => {
  const files = { 'a.json': { id: 'tel-555-0142', ...log } };
  expect(JSON.stringify(await audited(files))).toContain('555-0142');
  expect(JSON.stringify(await audited(files, { secrets: [secret] }))).not.toContain('555-0142');
});

test('the command exits 0, 1 or 2, with no agent and no package in the contract', () => {
  const files = { 'told.json': [result(), agent()], 'missed.json': [result()], 'idle.json': [customer()] };
  const app = logProject(files, {
    agent: { framework: 'rasa', root: 'absent' },
    handoff: { tool: 'transfer', stillNeeds: 'open' },
  });
  const exits = Object.keys(files).map((name) => app.cli(['audit', `logs/${name}`, '--contract', 'claims']).status);
  expect(exits).toEqual([0, 1, 2]);
});
