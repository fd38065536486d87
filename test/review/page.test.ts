import { expect, test } from 'vitest';
import type { Audit } from '../../harness/model/audit.js';
import type { Report } from '../../harness/model/report.js';
import { documentOf, toMarkdown } from '../../harness/report/review/index.js';
import { emptyReport } from '../../harness/report/status.js';
import { agentFiles, checkAgent } from '../support/agent.js';
import { project } from '../support/project.js';
import { agent } from './support.js';

const pageOf = (report: Report) => toMarkdown(documentOf(report));
const headings = (page: string) => page.match(/(?<=^## ).*/gm);
const LOSING = { transfer: 'return { package: { queue: 1 } };' };

test('a sound agent passes, and what its contract leaves out is not measured', async () => {
  const page = pageOf(await checkAgent(agent()));
  expect(headings(page)).toEqual([
    '✅ The checks passed',
    'What you are signing',
    'What the tests found',
    'What the desk sees',
    'Secrets',
    'What was not measured',
    'What was tested',
    'What these checks do not prove',
    'For engineers',
  ]);
  expect(page).toContain('| 1 of 1 | Not measured | 2 of 2 | Not measured |');
  expect(page).toContain('| `save` | → `city` | → `city` | → Which city? | ✅ Arrives');
});

test("a choice's labels are shown as a table", async () => {
  const questions = { city: { ask: 'Which city?', fact: 'city', labels: { Lisbon: 71, Porto: 72 } } };
  const transfer = 'return { package: { line: { Lisbon: 71, Porto: 72 }[state.city] } };';
  const page = pageOf(await checkAgent(agent({ questions, transfer })));
  expect(page).toMatch(/\| The customer’s answer \| line \|\n.*\n\| `Lisbon` \| `71` \|\n\| `Porto` \| `72` \|/);
});

test('a lost fact leads the page, and blocks the promise that covers it', async () => {
  const wording = { offer: { spoken: 'before', source: { text: 'I will pass it on.' }, promises: ['city'] } };
  const page = pageOf(await checkAgent(agent({ ...LOSING, wording })));
  expect(headings(page)![0]).toBe('❌ Not ready to launch');
  const [forSigner, forEngineers] = page.split('## For engineers');
  expect(forSigner).toContain('Do not sign yet. Send this page to an engineer, who has 1 fault to mend.');
  expect(forSigner).toContain('- ❌ Error: The desk will ask "Which city?", which the customer already answered.');
  expect([forSigner, forEngineers].map((part) => part.includes('Read city in'))).toEqual([false, true]);
});

test('a pass that rests on an ignored fault says so, with the reason', async () => {
  const report = await checkAgent(agent({ ...LOSING, ignore: [{ rule: 'fact-lost', reason: 'Due in March.' }] }));
  const page = pageOf({ ...report, findings: report.findings.filter(({ severity }) => severity !== 'warning') });
  expect(headings(page)![0]).toBe('⚠️ The checks passed, with faults set aside');
  const warning = { rule: 'fact-typed', severity: 'warning', message: 'It may be lacking.\nAdd a journey.' };
  expect(headings(pageOf({ ...report, findings: [warning] }))![0]).toBe(
    '⚠️ The checks passed, with faults set aside and 1 warning',
  );
  expect(page).toContain('| `fact-lost` | Finding ignored | Due in March. |');
});

test.each([
  ['scan', 0, '➖ The scan found no error', 'What each tool saves and reads'],
  ['approve', 0, '✅ Nothing blocks the wording', 'What you are signing'],
  ['mutate', 0, '➖ The contract was put to the test', 'Would the contract notice?'],
])('%s has a verdict of its own', (command, status, verdict, first) => {
  const result = project(
    agentFiles(agent({ secrets: [], journeys: { plain: [{ tool: 'save', args: { city: 'Lisbon' } }, 'transfer'] } })),
  ).cli([command, '--reporter', 'markdown']);
  expect(result.status).toBe(status);
  expect(headings(result.stdout)![0]).toMatch(new RegExp(`^(${verdict}|⚠️ ${verdict.slice(2)}, with)`));
  expect(headings(result.stdout)![1]).toBe(first);
  expect(result.stdout).toContain('For a verdict on launch, run `deskcheck check`.');
});

test('one contract that cannot be checked makes the page incomplete, and the other is still shown', () => {
  const app = project({ ...agentFiles(agent()), 'specs/broken.contract.ts': 'export default {};' });
  const { status, stdout, stderr } = app.cli(['check', '--reporter', 'markdown', '--output', 'review.md']);
  const page = app.read('review.md');
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(headings(page)![0]).toBe('⚠️ Incomplete: this is not a pass');
  expect(page).toContain(stderr);
  expect(page).toContain('✅ Arrives');
});

test('a mistake in the arguments is a page with no figures, unless the page was meant for a file', () => {
  const app = project();
  const args = ['check', '--updat', '--reporter', 'markdown'];
  const { status, stdout } = app.cli(args);
  expect([status, headings(stdout)]).toEqual([2, ['⚠️ Incomplete: this is not a pass']]);
  expect(stdout).toContain('There is no option --updat.');
  expect(app.cli([...args, '--output', 'review.md'])).toMatchObject({ status: 2, stdout: 'Could not check.\n' });
  expect(app.files()).toEqual([]);
});

const NO_RECEIPTS = { issued: 0, delivered: 0, sameTurn: 0, byTool: 0, byModel: 0 };
const auditPage = (audit: Partial<Audit>) =>
  pageOf({ ...emptyReport('audit'), status: 'passed', audit: { contract: 'desk', receipts: NO_RECEIPTS, ...audit } });

test('an audit shows no zero for what it had no input for, and never rounds up to all', () => {
  const questions = [{ id: 'city', ask: 'Which city?', filled: 1999 }];
  const page = auditPage({
    coverage: { packages: 2000, complete: 1999, questions, unmeasured: ['tier'], byPackage: [] },
  });
  expect(page).toMatch(/^\| Not measured \| Not measured \| 1,999 of 2,000<br>.* \| Not measured \|$/m);
  expect(page).toContain('| Which city? | 1,999 of 2,000 (99%) |\n| tier | ➖ Not measured |');
  expect(page).not.toMatch(/\b0 of|\(0%|fewer repeats|shorter calls/i);
});

test('an audit of real files puts each figure beside its sample size, and lists the miss', () => {
  const call = (id: string, said: string) => ({
    id,
    messages: [
      { role: 'user', content: 'File it.' },
      { role: 'assistant', tool_calls: [{ id: 'a', type: 'function', function: { name: 'claim', arguments: '{}' } }] },
      { role: 'tool', tool_call_id: 'a', content: '{"reference":"CLM-40817"}' },
      { role: 'assistant', content: said },
    ],
  });
  const lines = (...records: object[]) => records.map((record) => JSON.stringify(record)).join('\n');
  const app = project({
    ...agentFiles(agent({ handoff: { id: 'id' }, receipts: [{ tool: 'claim', reference: 'reference' }] })),
    'saved/logs.jsonl': lines(call('told', 'It is CLM-40817.'), call('<i>untold</i>', 'Anything else?')),
    'saved/packages.jsonl': lines({ id: 'H-1', city: 'Lisbon' }, { id: 'H-2', city: 'Porto' }, { id: 'H-3', city: '' }),
    'saved/calls.csv': 'handoff id,question\nH-1,Which city?\nH-3,Is @ann | home?\n',
  });
  const { status, stdout } = app.cli(['audit', 'saved', '--reporter', 'markdown']);
  expect([status, headings(stdout)![0]]).toEqual([1, '❌ The audit found errors']);
  expect(stdout).toContain('| Reached the customer in the same turn | 1 of 2 (50%) |');
  expect(stdout).toContain(
    '| \\<i\\>untold\\</i\\>, turn 1<br>`saved/logs.jsonl:2` | `claim` | `CLM-40817` | ❌ Never arrived |',
  );
  expect(stdout).toContain('| Which city? | 2 of 3 (67%) | 1 of 2 (50%) | 1 of 1 (100%) |');
  expect(stdout).toContain('| Is `@ann` \\| home? | 1 | `H-3` |');
});

test('a long list is cut, and the count includes what the report had no room for', () => {
  const misses = Array.from({ length: 100 }, (_, at) => ({
    conversation: `c${at}`,
    file: 'a.json',
    turn: 1,
    tool: 'claim',
    reference: `R-${at}`,
  }));
  const page = auditPage({
    receipts: { ...NO_RECEIPTS, issued: 2500 },
    logs: { conversations: 2500, formats: {}, saidTwice: 0, authorInferred: 0, misses },
  });
  expect(page.match(/Never arrived/g)).toHaveLength(40);
  expect(page).toContain('Showing 40 of 2,500. The JSON report has 100.');
});

test.each([
  [
    'wording that nobody approved',
    {
      wording: { line: { spoken: 'before', source: { text: 'They have your city.' }, promises: ['city'] } },
      rules: { 'wording-unapproved': 'off' },
    },
    'wording unapproved',
  ],
  [
    'a secret that was never tested',
    { secrets: ['pin', 'otp'], ignore: [{ rule: 'fact-unknown', fact: 'otp', reason: 'Later.' }] },
    'gaps set aside',
  ],
])('a pass above %s does not say that nothing needs mending', (_, contract, label) => {
  const pageOf = (given: object) => project(agentFiles(agent(given))).cli(['check', '--reporter', 'markdown']).stdout;
  const page = pageOf(contract);
  expect(headings(page)![0]).toBe(`⚠️ The checks passed, with ${label}`);
  expect([page, pageOf({})].map((text) => text.includes('Nothing needs mending'))).toEqual([false, true]);
});
