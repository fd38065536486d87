import { expect, test } from 'vitest';
import { approve } from '../../harness/commands/approve.js';
import { check } from '../../harness/commands/check.js';
import { agentOf, findings, save, withPin, type Sketch } from '../probe/cases.js';
import { agentFiles, tool } from '../support/agent.js';
import { project } from '../support/project.js';

const everything = { line: { spoken: 'before', source: { text: 'One moment.' }, promises: 'everything' } } as const;
const blanket = { line: { spoken: 'after', source: { text: "You won't need to repeat yourself." } } } as const;
const leaking = { ...withPin, send: '{ city: state.city, pin: state.pin }' };
const verify = withPin.steps[1];
const filing = {
  top: tool('file', "send('It is R-1042.'); return { id: 'R-1042' };"),
  receipts: [{ tool: 'file', reference: 'id' }],
};

test.each<[string, Sketch, string, Sketch]>([
  [
    'a handoff with no questions',
    { questions: {} },
    'there are no questions, so nothing shows that the desk gets what the journeys gather: city.',
    { internal: { city: 'The desk has its own record.' } },
  ],
  [
    'a promise of everything over no questions',
    { questions: {}, steps: ['transfer'], send: '{ queue: 1 }', wording: everything },
    'wording "line" promises everything, and there are no questions to hold it to.',
    { wording: { line: { ...everything.line, promises: [] } } },
  ],
  [
    'a blanket line over no questions',
    { questions: {}, internal: { city: 'Not needed.' }, wording: blanket },
    'wording "line" promises everything',
    { questions: { city: { ask: 'Which city?', fact: 'city' } }, internal: {} },
  ],
  [
    'a desk that is not named, and may lie behind what the contract allows',
    { handoff: { package: undefined }, allow: ['exec sendmail'] },
    'no package was seen, and it may have left by a way that `allow` lists.',
    { handoff: {} },
  ],
  [
    'a misspelt secret',
    { ...leaking, secrets: ['pim'] },
    'secrets: "pim" has no value in any journey, so it is not known whether it would leak. Did you mean "pin"?',
    { secrets: ['pin'], send: '{ city: state.city }' },
  ],
  [
    'a secret that never has a value, unless it is excused by name',
    { secrets: ['otp'], rules: { 'fact-unknown': 'off' } },
    'secrets: "otp" has no value in any journey',
    { ignore: [{ rule: 'fact-unknown', fact: 'otp', reason: 'Only the night desk has one.' }] },
  ],
  [
    'a secret that is never held at a handoff',
    { ...withPin, journeys: { a: [verify], b: [save('Lisbon'), 'transfer'] } },
    'secrets: "pin" has no value in any journey that hands off',
    { journeys: { a: withPin.steps } },
  ],
  [
    'a second transfer that nothing reaches',
    { top: tool('escalate', "await fetch('https://desk.example');"), handoff: { tool: ['transfer', 'escalate'] } },
    'handoff.tool: no conversation gets as far as escalate',
    { handoff: { tool: 'transfer' } },
  ],
  [
    'a receipt whose tool is never called',
    filing,
    'receipts: no journey calls file, so its receipt was not checked.',
    { steps: [save('Lisbon'), 'file', 'transfer'] },
  ],
])('%s is no pass', async (_, sketch, cause, mend) => {
  const { dir: cwd, files } = project(agentFiles(agentOf(sketch)));
  for (const report of [await check({ cwd }), await approve({ cwd })]) {
    expect([report.status, report.errors.map(({ message }) => message)]).toEqual([
      'incomplete',
      [expect.stringContaining(cause)],
    ]);
    expect(JSON.stringify(report)).not.toContain('4821');
  }
  expect(files()).not.toContain('specs/desk.approved.json');
  expect(await findings({ ...sketch, ...mend })).toEqual([]);
});

test('a misspelt secret leaves no fixture with the real one in it', async () => {
  const { dir: cwd, files } = project(agentFiles(agentOf({ ...leaking, secrets: ['pim'] })));
  await check({ cwd, update: true });
  expect(files()).toEqual(['agent/tools.ts', 'specs/desk.contract.ts']);
});

test('a secret that only a generated conversation holds has been measured', async () => {
  const sketch = { top: tool('send_code', "state.otp = '582901';"), secrets: ['otp'] };
  expect(await findings({ ...sketch, explore: { runs: 20 } })).toEqual(['fact-unknown otp']);
  expect(await findings(sketch)).toEqual([expect.stringMatching(/^nothing-checked/)]);
});

test('a contract with no questions that has a fault still fails on the fault', async () => {
  expect(await findings({ ...leaking, questions: {} })).toEqual(['secret-leaked pin']);
});
