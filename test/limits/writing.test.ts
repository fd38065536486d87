import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, lstatSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadFixture } from '../../harness/fixtures.js';
import { approve } from '../../harness/commands/approve.js';
import { check } from '../../harness/commands/check.js';
import { APPROVAL, bank, FIXTURE } from '../store/support.js';
import { agentFiles, listed } from '../support/agent.js';
import { project } from '../support/project.js';
import { BIN, keeping, link, messages, pipes, withRoomFor } from './support.js';

const load = (name: string) => [{ tool: 'load', args: { name } }, 'transfer'];

/** Two fixtures, of which the second is 20 kB. */
const edition = (word: string) =>
  agentFiles(
    keeping(`state.extra = '${word}'.repeat(args.name === 'Bo Lind' ? 5000 : 1)`, {
      journeys: { short: load('Ada Obi'), long: load('Bo Lind') },
    }),
  );

async function recorded(files: Record<string, string | Buffer>) {
  const repo = project(files);
  await check({ cwd: repo.dir, update: true });
  const contents = () => repo.files().map((file) => [file, repo.read(file)]);
  return { ...repo, contents };
}

test('on a full disk no fixture is replaced, not even one that fits', async () => {
  const repo = await recorded(edition('old '));
  repo.write(edition('new '));
  const before = repo.contents();
  const { status, stderr } = withRoomFor(16, repo.dir, ['check', '--update']);
  expect(stderr).toContain('generated/desk/long.json cannot be written: it is larger than the system allows.');
  expect([status, repo.contents()]).toEqual([2, before]);
});

test('a disk with no room for the scratch folder is named, and no tool is blamed', async () => {
  const repo = await recorded(edition('old '));
  const before = repo.contents();
  const { status, stderr } = withRoomFor(0, repo.dir, ['check', '--update']);
  expect(stderr).toMatch(/temporary folder .*cannot be written: it is larger than the system allows/);
  expect([status, repo.contents()]).toEqual([2, before]);
  const missing = repo.cli(['check'], { TMPDIR: join(repo.dir, 'gone') });
  expect([missing.status, missing.stderr]).toEqual([2, expect.stringMatching(/temporary folder .*cannot be written/)]);
});

test('a report that does not fit leaves the last one', () => {
  const repo = project({ ...edition('old '), 'report.json': 'the last report' });
  const files = repo.files();
  const { status, stderr } = withRoomFor(0, repo.dir, ['scan', '--reporter', 'html', '--output', 'report.json']);
  expect(stderr).toContain('report.json cannot be written');
  expect([status, repo.read('report.json'), repo.files()]).toEqual([2, 'the last report', files]);
});

test('a report goes into a pipe, which is not replaced', async () => {
  const repo = project(edition('old '));
  pipes(repo.dir, 'out');
  const writer = once(spawn(process.execPath, [BIN, 'scan', '--json', '--output', 'out'], { cwd: repo.dir }), 'close');
  const { stdout } = spawnSync('cat', ['out'], { cwd: repo.dir, encoding: 'utf8', timeout: 60_000 });
  expect([await writer, JSON.parse(stdout).command]).toEqual([[0, null], 'scan']);
  expect(lstatSync(join(repo.dir, 'out')).isFIFO()).toBe(true);
});

test('init writes both files or neither', () => {
  const { 'agent/tools.ts': tools } = edition('old ');
  const repo = project({ 'agent/tools.ts': tools });
  link(repo.dir, { 'specs/handoff.spec.ts': '../agent/tools.ts/spec.ts' });
  const files = repo.files();
  const { status, stderr } = repo.cli(['init']);
  expect(stderr).toContain('specs/handoff.spec.ts cannot be written');
  expect([status, repo.files()]).toEqual([2, files]);
});

test('a run that is killed as it writes loses nothing, and the next clears its drafts', async () => {
  const repo = await recorded(edition('old '));
  repo.write({
    ...edition('new '),
    // The kill comes when the drafts are on the disk and the first is about to take its place.
    'kill.cjs': `const fs = require('node:fs');
      const rename = fs.renameSync;
      fs.renameSync = (from, to) => (to.includes('generated') ? process.kill(process.pid, 'SIGKILL') : rename(from, to));`,
  });
  const before = repo.contents();
  const killed = spawnSync(process.execPath, ['-r', './kill.cjs', BIN, 'check', '--update'], { cwd: repo.dir });
  const drafts = repo.files().filter((file) => file.endsWith('.tmp'));
  expect([killed.signal, drafts.length]).toEqual(['SIGKILL', 2]);
  expect(repo.contents().filter(([file]) => !drafts.includes(file!))).toEqual(before);

  const running = `specs/.deskcheck-${process.ppid}-a1.tmp`;
  repo.write({ [`specs/.deskcheck-${killed.pid}-a1.tmp`]: '{', [running]: '{' });
  expect(listed(await check({ cwd: repo.dir }))).toEqual(['fixture-stale', 'fixture-stale']);
  expect(repo.files().filter((file) => file.endsWith('.tmp'))).toEqual([running]);
});

test('runs at once all pass, and leave what one would', async () => {
  const alone = await recorded(edition('new '));
  const repo = await recorded(edition('old '));
  const orphan = repo.read('generated/desk/short.json');
  const orphans = Array.from({ length: 200 }, (_, at) => [`generated/gone${at % 20}/${at}.json`, orphan]);
  repo.write({ ...edition('new '), ...Object.fromEntries(orphans) });
  const runs = [1, 2, 3].map(() => spawn(process.execPath, [BIN, 'check', '-u'], { cwd: repo.dir, stdio: 'ignore' }));
  expect(await Promise.all(runs.map(async (run) => (await once(run, 'close'))[0]))).toEqual([0, 0, 0]);
  expect(repo.contents()).toEqual(alone.contents());
});

test('a fixture or approval that is a link stays one, and keeps its mode', async () => {
  const repo = await recorded(bank());
  const at = (name: string) => join(repo.dir, name);
  renameSync(at(FIXTURE), at('generated/desk/shared.json'));
  chmodSync(at('generated/desk/shared.json'), 0o640);
  link(repo.dir, { [FIXTURE]: 'shared.json', [APPROVAL]: '../signed/desk.json', 'generated/alias': 'desk' });
  repo.write(bank({ pack: "{ name: state.name, queue: 'cards' }" }));
  await approve({ cwd: repo.dir });
  expect(listed(await check({ cwd: repo.dir, update: true }))).toEqual([]);
  expect([FIXTURE, APPROVAL].map((name) => lstatSync(at(name)).isSymbolicLink())).toEqual([true, true]);
  expect(repo.read('generated/desk/shared.json')).toContain('cards');
  expect(statSync(at(FIXTURE)).mode & 0o777).toBe(0o640);
  expect(JSON.parse(readFileSync(at('signed/desk.json'), 'utf8')).version).toBe(1);
});

test("a journey's name never leads out of its folder, nor to a name that Windows keeps", async () => {
  const names = ['../x', '/etc/y', 'CON', 'constructor', 'toString'];
  const repo = await recorded(
    agentFiles(keeping('', { journeys: Object.fromEntries(names.map((name) => [name, load('Ada Obi')])) })),
  );
  expect(repo.files().filter((file) => file.endsWith('.json'))).toEqual(
    ['con_', 'constructor', 'etc-y', 'tostring', 'x'].map((slug) => `generated/desk/${slug}.json`),
  );
  for (const name of names) expect(loadFixture('desk', name, { cwd: repo.dir }).session).toEqual({ name: 'Ada Obi' });
  // An earlier release used the reserved name.
  renameSync(join(repo.dir, 'generated/desk/con_.json'), join(repo.dir, 'generated/desk/con.json'));
  expect(listed(await check({ cwd: repo.dir }))).toEqual([]);
  expect(existsSync(join(repo.dir, 'generated/desk/con_.json'))).toBe(false);
});

test.each([
  [['...'], 'a name needs a letter or digit'],
  [['é'.repeat(10) + 'ж'.repeat(100)], 'at most 200 bytes'],
  [['Lost card', 'lost-card!'], '"Lost card" has the same fixture, lost-card.json'],
])('journeys named %j are refused', async (names, cause) => {
  const journeys = Object.fromEntries(names.map((name) => [name, load('Ada Obi')]));
  const repo = project(agentFiles(keeping('', { journeys })));
  expect(messages(await check({ cwd: repo.dir, update: true }))).toEqual([expect.stringContaining(cause)]);
  expect(existsSync(join(repo.dir, 'generated'))).toBe(false);
});
