import { expect, test } from 'vitest';
import { agent, audited, CONTRACT, customer, log, result } from './handoffs.js';

const BLANKET = "You won't need to repeat yourself.";
const OFFER = `Shall I transfer you? ${BLANKET}`;
const ask = customer('I want a person.');
const yes = customer('Yes');
const done = (...open) => result({ status: 'transferred', desk_still_needs_to_ask: open });
const waiting = result({ status: 'awaiting_confirmation', desk_still_needs_to_ask: ['charge'] });
const judged = (events, changes = {}) => audited({ 'log.json': log(...events) }, changes);

test('a blanket promise while the list is not empty names the conversation, turn and sentence', async () => {
  const { status, findings } = await judged([ask, done('charge'), agent(`You're through. ${BLANKET}`)]);
  expect(status).toBe('failed');
  expect(findings).toMatchObject([{ rule: 'promise-mismatch', file: 'data/log.json', question: 'charge' }]);
  expect(findings[0].message.split('\n')).toEqual([
    `In conversation c1, turn 1, the customer was misled about what the desk will ask: "${BLANKET}"`,
    'it             promises everything, and the desk will ask "Which charge is it?"',
    'still needed   charge',
    'Send the line from code, composed from the list of open questions, so that no model rewords it.',
  ]);
});

test.each([
  ['the offer before it', [ask, agent(OFFER), yes, done('charge')], 1],
  ['a confirmation gate', [ask, waiting, agent(`Go ahead? ${BLANKET}`), yes, done('charge')], 1],
  ['a line that the tool sends first', [ask, agent(BLANKET), done('charge')], 1],
  ['a result that is logged four times', [ask, ...Array(4).fill(done('charge')), agent(BLANKET)], 1],
  ['a result in an envelope', [ask, result({ result: done('charge').result }), agent(BLANKET)], 1],
  ['the reply to a question', [ask, done('charge'), customer('Do they know it all?'), agent(BLANKET)], 2],
  ['an entry that the contract does not know', [ask, done('postcode'), agent(BLANKET)], 1],
  [
    'a warning of only one of two',
    [ask, done('name', 'charge'), agent(`${BLANKET} They will still ask your name.`)],
    1,
  ],
  ['a claim to have what is open', [ask, done('name'), agent('They already have your name.')], 1],
])('%s is held to the list', async (_, events, turn) => {
  const { findings, audit } = await judged(events);
  expect(findings.map(({ severity }) => severity)).toEqual(['error']);
  expect(audit.promises).toMatchObject({ checked: 1, notMade: 0, broken: [{ turn }] });
});

test.each([
  ['an empty list', [ask, agent(OFFER), yes, done(), agent(BLANKET)]],
  ['an honest line', [ask, done('charge'), agent('They have your name, and will still ask which charge.')]],
  ['a promise with its warning', [ask, done('charge'), agent(BLANKET), agent("They'll just ask which charge.")]],
  ['a warning in the words of the list', [ask, done('postcode'), agent(`${BLANKET} They will ask for your postcode.`)]],
  ['a line about the agent itself', [ask, agent('I have everything I need to transfer you.'), done('charge')]],
  ['a line that promises nothing', [ask, done('charge'), agent('Putting you through now.')]],
  ['a greeting', [agent(`I am your virtual agent. ${BLANKET}`), ask, done('charge')]],
  ['an offer far earlier', [ask, agent(OFFER), customer('No.'), agent('All right.'), ask, done('charge')]],
  [
    'an offer that was declined',
    [ask, waiting, agent(OFFER), customer('No.'), result({ status: 'declined' }), ask, done('charge')],
  ],
  ['a promise that has come true', [ask, done('name'), customer('I am Ann Lee.'), agent('Now they have everything.')]],
  [
    'a promise about an earlier handoff',
    [ask, done(), agent(OFFER), customer('And billing.'), agent('One moment.'), done('charge')],
  ],
])('%s gives no finding', async (_, events) => {
  expect(await judged(events)).toMatchObject({ status: 'passed', findings: [] });
});

test.each([
  ['a warning in unknown words', [ask, done('charge'), agent(`${BLANKET} They will still ask about the payment.`)]],
  ['a needless warning', [ask, done(), agent('They will still ask your name.')]],
])('%s is only a warning', async (_, events) => {
  expect(await judged(events)).toMatchObject({ status: 'passed', findings: [{ severity: 'warning' }] });
});

test.each([
  [waiting, { notMade: 1 }],
  [result({ ok: false, desk_still_needs_to_ask: ['charge'] }), { notMade: 1 }],
  [result({ status: 'desk_unavailable', desk_still_needs_to_ask: ['charge'] }), { notMade: 1 }],
  [result({ status: 'transferred' }), { unchecked: 1 }],
])('a transfer that was not made, or has no list, neither passes nor fails (%#)', async (event, counts) => {
  const report = await judged([ask, event, agent(OFFER)]);
  expect(report).toMatchObject({ status: 'incomplete', findings: [], audit: { promises: { checked: 0, ...counts } } });
});

test("the list is read at the contract's path, and from text", async () => {
  const events = [ask, result(JSON.stringify({ desk: { open: 'name, disputed charge' } })), agent(BLANKET)];
  const { audit } = await judged(events, { handoff: { ...CONTRACT.handoff, stillNeeds: 'desk.open' } });
  expect(audit.promises.broken).toMatchObject([{ questions: ['name', 'charge'] }]);
});

test('quoted speech carries no secret', async () => {
  const report = await judged(
    [
      customer('My PIN is 4821.'),
      result({ profile: { maiden_name: 'Vantongeren' } }, 'look_up'),
      done('charge'),
      agent("With Vantongeren and 4 8 2 1 confirmed, you won't need to repeat yourself."),
    ],
    { secrets: ['maiden_name', 'check_pin(pin)'] },
  );
  expect(report.audit.promises.broken[0].text).toBe(
    "With Xxxxxxxxxxx and ### confirmed, you won't need to repeat yourself.",
  );
  expect(JSON.stringify(report)).not.toContain('Vantongeren');
});

test('a Rasa handoff that passes a confirmation gate is one handoff', async () => {
  const logged = (tool_name, value) =>
    ['mcp_tool_executed', 'tool_executed'].map((event) => ({ event, tool_name, result: JSON.stringify(value) }));
  const events = [
    { event: 'user', text: 'I want a person.' },
    ...logged('transfer', waiting.result),
    { event: 'bot', text: OFFER },
    { event: 'user', text: 'Yes' },
    ...logged('transfer', done('charge').result),
    ...logged('resolve_tool_confirmation', done('charge').result),
    { event: 'bot', text: BLANKET },
  ];
  const { audit } = await audited({ 'tracker.json': JSON.stringify({ sender_id: 's1', events }) });
  expect(audit.promises).toMatchObject({ checked: 1, notMade: 0, broken: [{ conversation: 's1', turn: 1 }] });
});

test.each([
  "You won't need to repeat <b>anything</b>, I promise.",
  "You **won't** need to repeat yourself.",
  'You won&apos;t need to <emphasis level="strong">repeat</emphasis> yourself.',
  'They already have <i>your name</i>.',
])('a line is quoted as it was logged: %s', async (line) => {
  const { audit } = await judged([ask, done('name'), agent(`You are <b>through</b>. ${line} Goodbye.`)]);
  expect(audit.promises.broken.map(({ text }) => text)).toEqual([line]);
});

test('a secret that markup parts is masked in a quoted line', async () => {
  const line = "With PIN 4<break/>8<break/>2<break/>1 you won't need to repeat yourself.";
  const { audit } = await judged([ask, done('name'), agent(line)], { secrets: ['pin'] });
  expect(audit.promises.broken[0].text).toBe("With PIN ### you won't need to repeat yourself.");
});
