import { describe, expect, test } from 'vitest';
import { approve } from '../harness/commands/approve.js';
import { check } from '../harness/commands/check.js';
import { REPORTERS } from '../harness/cli/reporters.js';
import type { Report } from '../harness/index.js';
import { junitCases, parseCommands, parseSarif } from './report/support.js';
import { APPROVAL, bank, PIN, PROMISE } from './store/support.js';
import { abl, entry, handoffs } from './support/abl.js';
import { agentFiles, tool, type Agent } from './support/agent.js';
import { project } from './support/project.js';

const BASELINE = 'specs/desk.baseline.json';
const lost = bank({ pack: `{ queue: 'cards' }` });

/** The status, then each reason why it could not check, and each error that is not known. */
const outcome = ({ status, errors, findings }: Report) => [
  status,
  ...errors.map(({ code }) => code),
  ...findings.flatMap(({ rule, severity, known }) => (severity === 'error' && !known ? rule : [])),
];

async function adopted(files: Record<string, string | Buffer>, options = {}) {
  const app = project(files);
  const report = await check({ cwd: app.dir, update: true, writesBaseline: true, ...options });
  return { ...app, report, run: async (more = {}) => outcome(await check({ cwd: app.dir, ...more })) };
}

test('known errors pass, stay in sight without opening an alert, and never unblock approve', async () => {
  const { dir: cwd, report, run, read, files } = await adopted(lost);
  const render = async (name: string) => REPORTERS[name](report, { output: 'report' });
  expect(report.findings.map(({ rule, known }) => [rule, known])).toEqual(
    ['fact-lost', 'promise-too-wide', 'wording-unapproved'].map((rule) => [rule, true]),
  );
  expect(await render('text')).toMatch(
    /^known fact-lost {2}desk {2}name[^]*Passed: 0 new errors, 3 known errors in the baseline, 0 warnings/,
  );
  expect(junitCases(await render('junit')).slice(2)).toEqual(['skipped question: name', 'skipped wording: confirm']);
  expect(parseSarif(await render('sarif')).results).toEqual([]);
  expect(parseCommands(await render('github')).map(({ level }) => level)).toEqual(['notice', 'notice', 'notice']);
  expect(await render('markdown')).toContain('## ❌ Not ready to launch: known faults remain');
  expect(read(BASELINE)).not.toMatch(new RegExp(`${PIN}|tools\\.ts|lost card`));
  expect(await run({ baseline: false })).toEqual(['failed', 'fact-lost', 'promise-too-wide', 'wording-unapproved']);
  expect(outcome(await approve({ cwd }))).toEqual(['failed', 'fact-lost', 'promise-too-wide']);
  expect(files()).not.toContain(APPROVAL);
});

test('moved code passes, and changed wording fails even with --update', async () => {
  const { run, read, write } = await adopted(lost);
  const before = read(BASELINE);
  write({ 'agent/moved.ts': `\n\n${lost['agent/tools.ts']}`, 'agent/tools.ts': `export * from './moved.ts';` });
  expect(await run({ update: true })).toEqual(['passed']);
  expect(read(BASELINE)).toBe(before);
  write({ 'specs/line.txt': PROMISE.replace('will', 'shall') });
  expect(await run({ update: true })).toEqual(['failed', 'wording-unapproved']);
});

test('a promise that is known to be too wide fails when it breaks for one more fact', async () => {
  const agent = (pack: string): Agent => ({
    tools:
      tool('save', 'state.city = args.city; state.seat = args.seat;') + tool('transfer', `return { package: ${pack} }`),
    journeys: { a: [{ tool: 'save', args: { city: 'Lisbon', seat: 'window' } }, 'transfer'] },
    questions: { city: { ask: 'Which city?', fact: 'city' }, seat: { ask: 'Which seat?', fact: 'seat' } },
    wording: { line: { spoken: 'before', source: { text: 'One moment.' }, promises: ['city', 'seat'] } },
  });
  const { run, write } = await adopted(agentFiles(agent('{ seat: state.seat }')));
  write(agentFiles(agent('{ queue: 1 }')));
  expect(await run({ update: true })).toEqual(['failed', 'fact-lost', 'promise-too-wide']);
});

test('a leak is never known, even if the file says so', async () => {
  const { report, run, write, files } = await adopted(bank({ pack: '{ ...state }', wording: {} }));
  expect(new Set(outcome(report))).toEqual(new Set(['failed', 'secret-leaked']));
  expect(files()).not.toContain(BASELINE);
  const known = report.findings.map(({ rule, fact, message }) => ({ rule, fact, about: message.split('\n')[0] }));
  write({ [BASELINE]: JSON.stringify({ version: 1, known }) });
  expect((await run()).filter((rule) => rule !== 'baseline-stale')).toEqual(outcome(report));
});

test.each([
  ['a tool throws', `(() => { throw new Error('down'); })()`, 'incomplete'],
  ['no package is sent', 'undefined', expect.not.stringMatching('passed')],
])('nothing counts as mended when %s', async (_, pack, status) => {
  const { run, read, write } = await adopted(lost);
  const before = read(BASELINE);
  write(bank({ pack }));
  expect((await run({ update: true }))[0]).toEqual(status);
  expect(read(BASELINE)).toBe(before);
});

test('a fault that only exploration shows is judged only by the same search', async () => {
  const agent = (body: string): Agent => ({
    tools:
      tool('save', 'state.city = args.city;') +
      tool('hurry', 'state.isUrgent = true;') +
      tool('transfer', `return { package: ${body} }`),
    journeys: { a: [{ tool: 'save', args: { city: 'Lisbon' } }, 'transfer'] },
    questions: { city: { ask: 'Which city?', fact: 'city' } },
    explore: { runs: 30 },
  });
  const { report, run, read, write } = await adopted(
    agentFiles(agent('state.isUrgent ? { queue: 1 } : { city: state.city }')),
  );
  expect(report.findings[0]).toMatchObject({ rule: 'fact-lost', known: true, replay: expect.anything() });
  const before = read(BASELINE);
  expect([await run({ runs: 0, writesBaseline: true }), await run({ seed: 5 })]).toEqual([['passed'], ['passed']]);
  expect(read(BASELINE)).toBe(before);
  write(agentFiles(agent('{ city: state.city }')));
  expect([await run({ runs: 0 }), await run()]).toEqual([['passed'], ['failed', 'baseline-stale']]);
});

test('it holds after an editor saves it another way', async () => {
  const questions = { prénom: { ask: 'Can I take your name?', fact: 'name' } };
  const { run, read, write } = await adopted(bank({ pack: '{ queue: 1 }', wording: {}, questions }));
  write({ [BASELINE]: `\ufeff${read(BASELINE).normalize('NFD').replaceAll('\n', '\r\n')}` });
  expect(await run()).toEqual(['passed']);
});

describe('a baseline that cannot be read', () => {
  test.each([
    ['<<<<<<< ours\n{}\n=======\n{}\n>>>>>>> theirs\n', 'merge-conflict markers', 'passed'],
    ['{ "version": 1, "known": [{ "rule": 3 }] }', 'it is not a baseline', 'passed'],
    ['{ "version": 2 }', 'Upgrade deskcheck', 'incomplete'],
  ])('%j stops the check', async (text, cause, afterWriting) => {
    const { dir: cwd, read } = project({ ...lost, [BASELINE]: text });
    const { errors } = await check({ cwd, update: true });
    expect(errors).toMatchObject([{ message: expect.stringMatching(`${BASELINE}.*${cause}`) }]);
    expect(read(BASELINE)).toBe(text);
    expect((await check({ cwd, update: true, writesBaseline: true })).status).toBe(afterWriting);
  });
});

test('it holds in Vitest, where -u adds nothing to it', () => {
  const { cli, vitest, read, write } = project({
    ...bank({ pack: `{ queue: 'cards' }`, wording: {} }),
    'specs/handoff.spec.ts': `import { testContracts } from 'deskcheck/vitest';\nawait testContracts();\n`,
  });
  expect(cli(['check', '--write-baseline']).status).toBe(0);
  expect(cli(['check', '--no-baseline']).status).toBe(1);
  const before = read(BASELINE);
  expect(vitest()).toMatchObject({ status: 0, stdout: expect.stringContaining('1 skipped') });
  write(lost);
  expect([vitest(['-u']).status, read(BASELINE)]).toEqual([1, before]);
});

test('a scan has a baseline of its own, in which one route does not excuse another', () => {
  const routedTo = (...names: string[]) =>
    abl({ Desk: handoffs(...names.map((name) => entry(name, 'WHEN: true'))) }, 'src');
  const { cli, write, files } = project(routedTo('Tyres'));
  const scan = (...args: string[]) => outcome(JSON.parse(cli(['scan', 'src', '--json', ...args]).stdout));
  expect([scan(), scan('--write-baseline')]).toEqual([['failed', 'route-target-unknown'], ['passed']]);
  expect(files()).toContain('src/deskcheck-baseline.json');
  write(routedTo('Tyres', 'Tyres'));
  expect(scan()).toEqual(['failed', 'route-target-unknown']);
  write(routedTo('Brakes'));
  expect(scan()).toEqual(['failed', 'baseline-stale', 'route-target-unknown']);
  expect(scan('--update')).toEqual(['failed', 'route-target-unknown']);
  expect(files()).not.toContain('src/deskcheck-baseline.json');
});

test('an entry is named by its subject, so one with the same fact and another tool is new', async () => {
  const gated = (name) =>
    agentFiles({
      tools: tool(name, '', "requires: ['receipt']") + tool('transfer', 'return { package: { queue: 1 } }'),
      journeys: { a: ['transfer'] },
    });
  const { run, read, write } = await adopted(gated('refund'));
  const entry = { rule: 'gate-unreachable', fact: 'receipt', about: 'refund' };
  expect(JSON.parse(read(BASELINE)).known).toEqual([entry]);
  const about = 'No customer can ever reach refund: it is gated on receipt, which nothing writes.';
  write({ [BASELINE]: JSON.stringify({ version: 1, known: [{ ...entry, about }] }) });
  expect((await run())[0]).toBe('passed');
  write(gated('exchange'));
  expect(await run()).toEqual(['failed', 'baseline-stale', 'gate-unreachable']);
});
