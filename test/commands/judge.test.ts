import { describe, expect, test } from 'vitest';
import { approve } from '../../harness/commands/approve.js';
import { check } from '../../harness/commands/check.js';
import { formatText } from '../../harness/report/text.js';
import { agentOf, save, withPin, type Sketch } from '../probe/cases.js';
import { agentFiles, listed, tool } from '../support/agent.js';
import { project } from '../support/project.js';

const APPROVAL = 'specs/desk.approved.json';
const wording = { line: { spoken: 'before', source: { text: 'They have your city.' }, promises: ['city'] } } as const;
const filesOf = (sketch: Sketch) => agentFiles(agentOf({ wording, ...sketch }));
const lastLine = (report) => formatText(report).trimEnd().split('\n').at(-1);

const unknown = { transfer: 'if (!/^Lisbon$/.test(state.city)) throw 1; return { package: { city: state.city } };' };
const urgent = {
  top: tool('mark_urgent', 'state.urgent = true;'),
  send: 'state.urgent ? { urgent: true } : { city: state.city }',
  explore: { runs: 20 },
};
const secondQuestion = {
  save: 'state.city = args.value; state.seat = args.value + " window";',
  questions: { city: { ask: 'Which city?', fact: 'city' }, seat: { ask: 'Which seat?', fact: 'seat' } },
};
const closed = {
  top: "transfer.requires = ['reason'];",
  rules: { 'gate-unreachable': 'warning' },
} as const;
const excused = (...rules: string[]) => ({ ignore: rules.map((rule) => ({ rule, reason: 'For now.' })) });

describe.each<[string, Sketch, string[], string[]]>([
  [
    'its fact is unknown',
    unknown,
    ['promise-too-wide city', 'fact-unknown city'],
    ['promise-too-wide city', 'fact-unknown city'],
  ],
  [
    'its fact is unknown, and that is excused',
    { ...unknown, ...excused('promise-too-wide', 'fact-unknown') },
    ['wording-unapproved'],
    ['promise-too-wide city', 'fact-unknown city'],
  ],
  [
    'its fact is lost, and that is excused',
    { send: '{ v: 1 }', ...excused('promise-too-wide', 'fact-lost') },
    ['wording-unapproved'],
    ['fact-lost city', 'promise-too-wide city'],
  ],
  [
    'only a generated conversation loses its fact',
    urgent,
    ['fact-lost city', 'promise-too-wide city'],
    ['fact-lost city', 'promise-too-wide city'],
  ],
  [
    'the transfer cannot be reached',
    closed,
    ['wording-unapproved', 'gate-unreachable reason'],
    ['gate-unreachable reason'],
  ],
])('when %s', (_, sketch, checkFinds, approveFinds) => {
  test('an approval falls, and none is given, even with --runs 0', async () => {
    const { dir: cwd, write, read } = project(filesOf({}));
    expect(lastLine(await approve({ cwd }))).toBe('Approved: 0 errors, 0 warnings.');
    const approved = read(APPROVAL);
    write(filesOf(sketch));
    const checked = await check({ cwd, update: true });
    expect([checked.status, listed(checked)]).toEqual(['failed', checkFinds]);
    expect(formatText(checked)).toContain('0 of 1 wording approved');
    write(filesOf({ ...sketch, question: { ask: 'Where to?' } }));
    const refused = await approve({ cwd, runs: 0 });
    expect([refused.status, listed(refused), read(APPROVAL)]).toEqual(['failed', approveFinds, approved]);
  });
});

test('approve refuses while check has any new error, and signs once that is known and beside the promise', async () => {
  const { dir: cwd, files } = project(filesOf(secondQuestion));
  const refused = await approve({ cwd });
  expect([listed(refused), lastLine(refused)]).toEqual([['fact-lost seat'], 'Not approved: 1 error, 0 warnings.']);
  expect(files()).not.toContain(APPROVAL);
  await check({ cwd, writesBaseline: true });
  const signed = await approve({ cwd });
  expect([signed.status, listed(signed)]).toEqual(['passed', ['baseline-stale', 'fact-lost seat']]);
  expect((await check({ cwd, update: true })).status).toBe('passed');
});

test('the signer is shown the warnings of check, and a stale fixture, which approve leaves as it is', async () => {
  const rephrased = { wording: { line: { ...wording.line, rephrased: true } } };
  const { dir: cwd, write, read } = project(filesOf(rephrased));
  await check({ cwd });
  const recorded = read('generated/desk/call.json');
  write(filesOf({ ...rephrased, value: 'Porto' }));
  const report = await approve({ cwd });
  expect([listed(report), lastLine(report)]).toEqual([
    ['fixture-stale', 'wording-rephrased'],
    'Approved: 0 errors, 2 warnings.',
  ]);
  expect(read('generated/desk/call.json')).toBe(recorded);
});

test('an unknown question that no wording covers is in the last line', async () => {
  const report = await check({ cwd: project(filesOf({ ...unknown, wording: {} })).dir });
  expect(lastLine(report)).toBe('Passed (1 question unknown): 0 errors, 1 warning.');
});

describe.each<[string, string, Sketch]>([
  ['ignored', '{ city: state.city, pin: state.pin }', excused('secret-leaked')],
  [
    'a warning, and only follows the secret',
    '{ city: state.city, proof: hash(state.pin) }',
    { rules: { 'secret-leaked': 'warning' } },
  ],
  [
    'off, and lies in JSON text',
    '{ city: state.city, raw: JSON.stringify({ proof: hash(state.pin) }) }',
    { rules: { 'secret-leaked': 'off' } },
  ],
])('a leak that is %s', (_, send, contract) => {
  test('leaves the fixtures checked, and without the secret', async () => {
    const agent = {
      ...withPin,
      transfer: `send('Code ' + [...state.pin].reverse().join('')); return { package: ${send} };`,
      ...contract,
    };
    const { dir: cwd, write, read } = project(filesOf(agent));
    expect([(await approve({ cwd })).status, (await check({ cwd })).status]).toEqual(['passed', 'passed']);
    const fixture = read('generated/desk/call.json');
    expect(fixture).not.toMatch(/4821|1284|[1-9a-f]{6}/);
    expect(JSON.parse(fixture).handoff.package.city).toBe('Lisbon');
    write(filesOf({ ...agent, steps: withPin.steps.with(0, save('Porto')) }));
    expect(listed(await check({ cwd }))).toContain('fixture-stale');
  });
});
