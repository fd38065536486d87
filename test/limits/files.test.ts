import { renameSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { audit } from '../../harness/commands/audit/index.js';
import { init } from '../../harness/commands/init/index.js';
import { scan } from '../../harness/commands/scan/index.js';
import { loadFixture } from '../../harness/fixtures.js';
import { approve } from '../../harness/commands/approve.js';
import { check } from '../../harness/commands/check.js';
import { LIMITS } from '../../harness/model/limits.js';
import { APPROVAL, bank, FIXTURE } from '../store/support.js';
import { agentFiles, listed } from '../support/agent.js';
import { project } from '../support/project.js';
import { conflict, keeping, link, messages, pipes, rasa } from './support.js';

const MARKERS = 'it holds merge-conflict markers';
const ABL = 'AGENT: Desk\nGOAL: "Help"\n';

const nested = (levels: number) => '['.repeat(levels) + ']'.repeat(levels);

test.each([
  ['markers', `{\n${conflict('"version": 1')}}`, MARKERS, true],
  ['a later version', '{ "version": 2 }', 'has format version 2, and this deskcheck reads 1', false],
  ['no end of nesting', `{ "version": 1, "a": ${nested(1e5)} }`, 'nested too deeply', true],
])('a stored file with %s is named by all that read it', async (_, text, cause, isReplaced) => {
  const { dir: cwd, write, read } = project({ ...bank(), [FIXTURE]: text });
  const naming = (file: string) => new RegExp(`^${file} .*${cause}`);
  expect(() => loadFixture('desk', 'lost card', { cwd })).toThrow(naming(FIXTURE));
  expect(messages(await check({ cwd }))).toEqual([expect.stringMatching(naming(FIXTURE))]);
  await check({ cwd, update: true });
  write({ [APPROVAL]: text });
  expect(messages(await check({ cwd, update: true }))).toEqual([expect.stringMatching(naming(APPROVAL))]);
  expect(read(APPROVAL)).toBe(text);
  await approve({ cwd });
  expect([read(FIXTURE) !== text, read(APPROVAL) !== text]).toEqual([isReplaced, isReplaced]);
});

test('loadFixture refuses other JSON', () => {
  const { dir: cwd } = project({ [FIXTURE]: '{ "version": 1 }' });
  expect(() => loadFixture('desk', 'lost card', { cwd })).toThrow(`${FIXTURE} cannot be read: it is not a fixture.`);
});

test.each(['specs/desk.contract.ts', 'agent/tools.ts', 'specs/line.txt'])('markers in %s are named', async (file) => {
  const repo = project(bank());
  repo.write({ [file]: conflict('// ours', '// theirs') + repo.read(file) });
  const [message, ...others] = messages(await approve({ cwd: repo.dir }));
  expect([message, others]).toEqual([expect.stringContaining(MARKERS), []]);
  expect(message).toContain(file.split('/')[1]);
  expect(repo.files()).not.toContain(APPROVAL);
});

test.each([
  ['agent/more.ts', conflict('const a = 1;'), `:1 cannot be read: ${MARKERS}.`],
  ['agent/deep.js', `const a = ${nested(5e4)};`, ':1 cannot be read: it is nested too deeply.'],
  ['abl/deep.abl', `agent: A\nflow: ${nested(250)}`, ':2 cannot be read: it is nested past the limit of 200 levels.'],
  ['abl/desk.abl', ABL + conflict('PERSONA: "Kind"'), `:3 cannot be read: ${MARKERS}.`],
])('a scan does not pass over %s', async (file, text, cause) => {
  const { dir: cwd } = project({ ...bank(), [file]: text });
  const report = await scan({ cwd });
  expect([report.status, messages(report)]).toEqual(['incomplete', [file + cause]]);
  expect(report.scan!.tools).toHaveLength(2);
});

test('markers that a prompt quotes are no conflict', async () => {
  const { dir: cwd } = project({ ...bank(), 'agent/prompt.ts': `export const prompt = \`\n${conflict('a')}\`;` });
  expect((await scan({ cwd })).status).toBe('passed');
});

test.each(['skills/desk/skill.md', 'skills/desk/tools.py', 'agent.yml'])("markers in Rasa's %s", async (file) => {
  const repo = rasa();
  repo.write({ [file]: conflict('# ours') + repo.read(file) });
  expect(messages(await scan({ cwd: repo.dir }))).toEqual([`${file}:1 cannot be read: ${MARKERS}.`]);
});

test.each(['agent/tools.ts', 'specs/desk.contract.ts', 'specs/line.txt', FIXTURE])(
  'a huge %s is named',
  async (file) => {
    const repo = project({ [FIXTURE]: '', ...bank() });
    truncateSync(join(repo.dir, file), LIMITS.fileMegabytes * 2 ** 20 + 1);
    const [message] = messages(await check({ cwd: repo.dir }));
    expect(message).toContain('it is larger than the limit of 32 MB');
    expect(message).toContain(file.split('/').at(-1));
  },
);

test.each([
  ['memory.yml', `a: ${nested(2e4)}`, 'memory.yml:1 cannot be read: it is nested too deeply.'],
  ['tools/deep.py', `\na = ${nested(1e5)}`, 'tools/deep.py:2 cannot be read as Python'],
])("no end of nesting in Rasa's %s is named", async (file, text, cause) => {
  const repo = rasa();
  repo.write({ [file]: text });
  expect(messages(await scan({ cwd: repo.dir }))).toEqual([expect.stringContaining(cause)]);
});

test('an audit reads on past odd keys and deep nesting, and names a huge sheet', async () => {
  const logs = `{"name": "Ada", "__proto__": {"a": 1}, "constructor": 1}\n{"name": "Bo", "a": ${nested(5e4)}}\n{"__proto__": {"name": "Cy"}, "name": ""}`;
  const { dir: cwd } = project({ ...agentFiles(keeping('')), 'logs/a.jsonl': logs, 'logs/b.csv': '' });
  truncateSync(join(cwd, 'logs/b.csv'), LIMITS.fileMegabytes * 2 ** 20 + 1);
  const report = await audit({ cwd, paths: ['logs'], contract: 'specs/desk.contract.ts' });
  expect(report.audit!.coverage!.packages).toBe(3);
  expect(messages(report)).toEqual([expect.stringMatching(/^logs.b.csv .* larger than the limit of 32 MB/)]);
});

test('loops of links, and pipes named as source or logs, stop no command', async () => {
  const { 'specs/desk.contract.ts': contract, ...agent } = agentFiles(keeping(''));
  const repo = project({ ...agent, 'abl/desk.abl': ABL, 'logs/a.json': '{ "name": "Ada Obi" }' });
  const cwd = repo.dir;
  for (const folder of ['agent', 'abl', 'specs', 'generated', 'generated/desk'])
    link(cwd, { [`${folder}/here`]: '.', [`${folder}/up`]: '..', [`${folder}/self.ts`]: 'self.ts' });
  link(cwd, { 'logs/here': '.', 'logs/self.json': 'self.json' });
  pipes(cwd, 'agent/pipe.ts', 'abl/pipe.abl', 'specs/pipe.contract.ts', 'logs/pipe.jsonl');
  const scanned = await scan({ cwd });
  expect([messages(scanned), scanned.scan!.tools.map(({ name }) => name)]).toEqual([[], ['load', 'transfer']]);
  expect((await init({ cwd, dir: 'agent' })).init!.written).toHaveLength(2);
  renameSync(join(cwd, 'specs/handoff.contract.ts'), join(cwd, 'draft.txt'));
  repo.write({ 'specs/desk.contract.ts': contract });
  const checked = await check({ cwd, update: true });
  expect([listed(checked), checked.contracts!.length]).toEqual([[], 1]);
  const audited = await audit({ cwd, paths: ['logs'], contract: 'specs/desk.contract.ts' });
  expect(audited.audit!.coverage!.packages).toBe(1);
});

test('a contract that is a link is checked', async () => {
  const repo = project(agentFiles(keeping('')));
  repo.write({ 'shared/fraud.ts': repo.read('specs/desk.contract.ts') });
  link(repo.dir, { 'specs/fraud.contract.ts': '../shared/fraud.ts' });
  expect((await check({ cwd: repo.dir })).contracts!.map(({ id }) => id)).toEqual(['desk', 'fraud']);
});

test.each([
  [
    'a journey that is too long',
    "journeys: { long: Array(1001).fill('load') }",
    'it has 1001 steps, and the limit is 1000',
  ],
  ['a cycle', 'start: ((a) => (a.self = a))({})', 'start.self: it holds itself'],
  ['no end of nesting', 'start: Array(1e5).fill().reduce((a) => ({ a }), 1)', 'nested past the limit of 200 levels'],
  ['shared parts', 'start: Array(50).fill().reduce((a) => ({ a, b: a }), 1)', 'past the limit of 2,000,000 values'],
  ['a journey named __proto__', "journeys: { ['__proto__']: ['load'] }", 'journeys: __proto__ cannot be a name here'],
  ['a prototype for a question', "questions: { __proto__: { ask: 'a', fact: 'b' } }", 'questions: __proto__ cannot be'],
])('a contract with %s is refused', async (_, field, cause) => {
  const contract = `export default { agent: { framework: 'plain', module: '../agent/tools.ts' }, ${field} };`;
  const { dir: cwd } = project({ ...bank(), 'specs/desk.contract.ts': contract });
  expect(messages(await check({ cwd }))).toEqual([expect.stringMatching(`^specs/desk.contract.ts [^]*${cause}`)]);
});

test('a folder with more source than a scan can hold is refused, and its bundles do not count', async () => {
  const half = (LIMITS.sourceMegabytes * 1e6) / 2 + 1000;
  const [bundle, written] = ['var a={};', '// A line.\n'].map((piece) => piece.repeat(half / piece.length));
  const tools = 'export const a = { name: "a", execute() {} };';
  const { dir: cwd, write } = project({ 'agent/tools.ts': tools, 'web/a.js': bundle, 'web/b.js': bundle });
  expect(listed(await scan({ cwd }))).toEqual([]);
  write({ 'web/a.js': written, 'web/b.js': written });
  expect(listed(await scan({ cwd }))).toEqual([
    expect.stringMatching(/^too-large: The folder \. has 21 MB of source in 3 files, and a scan reads at most 20 MB\./),
  ]);
  expect(listed(await scan({ cwd, dir: 'agent' }))).toEqual([]);
});
