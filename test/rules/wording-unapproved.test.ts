import { expect, test } from 'vitest';
import { approve } from '../../harness/commands/approve.js';
import { check } from '../../harness/commands/check.js';
import { agentOf, type Sketch } from '../probe/cases.js';
import { agentFiles, listed } from '../support/agent.js';
import { project } from '../support/project.js';

const saying = (line: string): Sketch => ({
  transfer: `send(${line}); return { package: { city: state.city } };`,
  wording: { line: { spoken: 'after', source: { sent: true } } },
});
const approved = saying('`They know about ${state.city}.`');

async function afterApproval(next: Sketch) {
  const { dir, write, read } = project(agentFiles(agentOf(approved)));
  expect(listed(await approve({ cwd: dir }))).toEqual([]);
  write(agentFiles(agentOf(next)));
  return { report: await check({ cwd: dir, update: true }), approval: read('specs/desk.approved.json') };
}

test('one changed word needs a new approval', async () => {
  const { report } = await afterApproval(saying('`They heard about ${state.city}.`'));
  expect(listed(report)).toEqual(['wording-unapproved']);
  expect(report.findings[0]!.message).toMatchInlineSnapshot(`
    "The customer would hear wording "line" in a form that nobody has approved.
    approved   "They know about {city}."
    now        "They heard about {city}."
    Read it, then run \`deskcheck approve desk\` and commit the approval."
  `);
});

test('a changed question needs a new approval', async () => {
  const { report } = await afterApproval({ ...approved, question: { ask: 'Where to?' } });
  expect(listed(report)).toEqual(['wording-unapproved']);
  expect(report.findings[0]!.message).toContain('added, changed or removed: city');
});

test('other test data needs none, since a carried value is approved as its name', async () => {
  const { report, approval } = await afterApproval({ ...approved, value: 'Porto' });
  expect(listed(report)).toEqual([]);
  expect(approval).toContain('They know about {city}.');
});

test.each<[string, Sketch, string[]]>([
  [
    'an unknown',
    { transfer: 'if (!/^Lisbon$/.test(state.city)) throw 1; return { package: { city: state.city } };' },
    ['promise-too-wide city', 'fact-unknown city'],
  ],
  [
    'an ignored loss',
    { send: '{ v: 1 }', rules: { 'fact-lost': 'off' }, ignore: [{ rule: 'promise-too-wide', reason: 'Later.' }] },
    ['fact-lost city', 'promise-too-wide city'],
  ],
  ['nothing else', { send: '{ city: state.city.slice(0, 4) }', rules: { 'fact-partial': 'off' } }, []],
])('approval is blocked by %s', async (_, sketch, blocks) => {
  const wording = { line: { spoken: 'before', source: { text: 'They have your city.' }, promises: ['city'] } } as const;
  const { dir, files } = project(agentFiles(agentOf({ ...sketch, wording })));
  expect(listed(await approve({ cwd: dir }))).toEqual(blocks);
  expect(files().includes('specs/desk.approved.json')).toBe(blocks.length === 0);
});

test('an approval whose keys a formatter has sorted is still the approval', async () => {
  const { dir, write, read } = project(agentFiles(agentOf(approved)));
  await approve({ cwd: dir });
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  write({ 'specs/desk.approved.json': JSON.stringify(JSON.parse(read('specs/desk.approved.json'), reversed)) });
  expect(listed(await check({ cwd: dir, update: true }))).toEqual([]);
});

test('wording saved in Windows-1252 reads as it does in UTF-8', async () => {
  const wording = { line: { spoken: 'before', source: { file: 'line.txt' }, promises: ['city'] } };
  const files = { 'specs/line.txt': Buffer.from('Voil\xe0, we\x92ll pass on your city.', 'latin1') };
  const { contracts } = await check({ cwd: project(agentFiles({ ...agentOf({ wording }), files })).dir, update: true });
  expect(contracts[0].wording[0].texts).toEqual([expect.stringMatching(/^Voilà, we['’]ll pass on your city\.$/)]);
});
