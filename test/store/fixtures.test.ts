import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { loadFixture } from '../../harness/fixtures.js';
import { agentFiles, listed } from '../support/agent.js';
import { agentOf } from '../probe/cases.js';
import { helpDesk, TICKET } from '../support/desk.js';
import { project } from '../support/project.js';
import { APPROVAL, bank, FIXTURE, PIN } from './support.js';

const wording = {};

test('a missing fixture fails in CI, and is written elsewhere', () => {
  const { cli, files } = project(bank({ wording }));
  expect(cli(['check'], { CI: 'true' })).toMatchObject({ status: 1, stdout: expect.stringContaining('fixture-stale') });
  expect(files()).not.toContain(FIXTURE);
  expect(cli(['check']).status).toBe(0);
  expect(cli(['check'], { CI: 'true' }).status).toBe(0);
});

test('a stale fixture shows its diff, orphans are named, and only update changes them', async () => {
  const { dir: cwd, write, read, files } = project(bank({ wording }));
  await check({ cwd, update: true });
  const recorded = read(FIXTURE);
  const edited = recorded.replace('"verified": true', '"verified": false');
  write({
    [FIXTURE]: edited,
    'generated/desk/\u1100\u1161.json': recorded,
    'generated/gone/a.json': recorded,
    'generated/api/schema.json': '{}',
  });
  const { findings } = await check({ cwd });
  expect(findings.map(({ rule, file }) => `${rule} ${file?.normalize()}`).sort()).toEqual(
    [FIXTURE, 'generated/desk/가.json', 'generated/gone/a.json'].map((file) => `fixture-stale ${file}`),
  );
  expect(findings.find(({ file }) => file === FIXTURE)!.message).toMatch(
    /-\s+session.verified: false\s+\+\s+session.verified: true/,
  );
  expect(read(FIXTURE)).toBe(edited);
  expect(listed(await check({ cwd, update: true }))).toEqual([]);
  expect(files().filter((file) => file.startsWith('generated'))).toEqual(['generated/api/schema.json', FIXTURE]);
  expect(read(FIXTURE)).toBe(recorded);
});

test('a damaged fixture is named, and update replaces it; a newer one is left alone', async () => {
  const { dir: cwd, write, read } = project({ ...bank({ wording }), [FIXTURE]: '<<<<<<< HEAD\n{}' });
  expect(listed(await check({ cwd }))).toEqual([
    expect.stringContaining(`${FIXTURE} cannot be read: it holds merge-conflict markers`),
  ]);
  expect(listed(await check({ cwd, update: true }))).toEqual([]);
  write({ [FIXTURE]: '{"version":2}' });
  expect(listed(await check({ cwd, update: true }))).toEqual([expect.stringContaining('Upgrade deskcheck')]);
  expect(read(FIXTURE)).toBe('{"version":2}');
});

test('no fixture is written while a secret leaks, and the report does not quote it', () => {
  const { cli, files } = project(bank({ wording, pack: '{ name: state.name, note: "PIN " + state.pin }' }));
  const { status, stdout, stderr } = cli(['check', '--update', '--json']);
  expect([status, stdout.includes('secret-leaked'), (stdout + stderr).includes(PIN)]).toEqual([1, true, false]);
  expect(files()).not.toContain(FIXTURE);
});

test.each([
  ['throws it', `(() => { throw new Error('bad PIN ' + state.pin) })()`],
  ['sends it to an address with no stub', `await fetch('https://api.example/pin/' + state.pin)`],
])('a secret is not quoted when a tool %s', async (_, pack) => {
  const report = await check({ cwd: project(bank({ wording, pack })).dir });
  expect(report.errors.map(({ message }) => message)).toEqual([expect.stringContaining('000000')]);
  expect(JSON.stringify(report)).not.toContain(PIN);
});

test('two folders and time zones give the same bytes, with no secret in them', () => {
  const [first, second] = [
    { TZ: 'Pacific/Auckland', LANG: 'de_DE.UTF-8' },
    { TZ: 'America/Los_Angeles', LC_ALL: 'tr_TR.UTF-8' },
  ].map((env) => {
    const { cli, read } = project(bank());
    const outputs = [cli(['approve'], env), cli(['check', '--json'], env)];
    expect(outputs.map(({ status }) => status)).toEqual([0, 0]);
    return JSON.stringify([outputs, read(FIXTURE), read(APPROVAL)]);
  });
  expect(second).toBe(first);
  expect(first).not.toContain(PIN);
});

test('loadFixture finds a recording from a subfolder, and gives a fresh copy', async () => {
  const { dir } = project(bank({ wording }));
  await check({ cwd: dir, update: true });
  const load = () => loadFixture('desk', 'lost card', { cwd: join(dir, 'agent') });
  load().session.name = 'changed';
  expect(load().session).toEqual({ name: 'Ada Obi', pin: '000000', verified: true });
  rmSync(join(dir, FIXTURE));
  expect(load).toThrow(`There is no fixture ${FIXTURE}.`);
});

// The files in version-1/ are never recorded again: users have committed ones like them.
test('a fixture and an approval of format version 1 open whole', async () => {
  const saved = (name: string) => readFileSync(new URL(`version-1/${name}`, import.meta.url), 'utf8');
  const { dir: cwd } = project({
    ...bank(),
    [FIXTURE]: saved('lost-card.json'),
    [APPROVAL]: saved('desk.approved.json'),
  });
  expect(loadFixture('desk', 'lost card', { cwd })).toEqual(JSON.parse(saved('lost-card.json')));
  const report = await check({ cwd });
  expect(listed(report)).toEqual([]);
  expect(report.contracts).toMatchObject([{ changed: [], wording: [{ id: 'confirm', approved: true }] }]);
});

test('a project that adopted 0.1.0 passes on its fixture, approval and baseline, and none is rewritten', async () => {
  const saved = fileURLToPath(new URL('version-1/adopted', import.meta.url));
  const { dir: cwd, files, read } = project();
  cpSync(saved, cwd, { recursive: true });
  for (const report of [await check({ cwd }), await check({ cwd, update: true, writesBaseline: true })]) {
    expect([report.status, report.contracts[0].changed]).toEqual(['passed', []]);
    expect(report.findings.map(({ rule, known }) => [rule, known])).toEqual(
      ['fact-lost', 'fact-lost', 'gate-unreachable', 'promise-too-wide', 'wording-unapproved'].map((rule) => [
        rule,
        true,
      ]),
    );
    expect(report.contracts[0].wording.map(({ approved }) => approved)).toEqual([true, false]);
  }
  expect(files().map(read)).toEqual(files().map((file) => readFileSync(join(saved, file), 'utf8')));
});

describe('what the desk was sent', () => {
  const files = agentFiles(
    agentOf({
      ...helpDesk,
      handoff: { package: { request: 'POST https://desk.example/tickets*' } },
      transfer: `await must('tickets', { open: true }); await must('tickets', { Attributes: JSON.stringify(${TICKET}) }); await must('contacts', { seen: true });`,
    }),
  );
  const file = 'generated/desk/call.json';

  test('is listed in order, with JSON in a string opened', async () => {
    const { dir: cwd } = project(files);
    await check({ cwd, update: true });
    expect(loadFixture('desk', 'call', { cwd }).handoff.sent).toEqual([
      { to: 'POST https://desk.example/tickets', payload: { open: true } },
      { to: 'POST https://desk.example/tickets', payload: { Attributes: { call: 'CA-3071', city: 'Lisbon' } } },
      { to: 'POST https://desk.example/contacts', payload: { seen: true } },
    ]);
  });

  test('need not be in a fixture of 0.1.0, which passes on the last request, until it is updated', async () => {
    const saved = readFileSync(new URL('version-1/last-request.json', import.meta.url), 'utf8');
    const { dir: cwd, read } = project({ ...files, [file]: saved });
    expect(listed(await check({ cwd }))).toEqual([]);
    expect(read(file)).toBe(saved);
    const changed = project({ ...files, [file]: saved.replace('Attributes', 'Fields') });
    expect(listed(await check({ cwd: changed.dir }))).toEqual(['fixture-stale']);
    await check({ cwd, update: true });
    expect(JSON.parse(read(file)).handoff.sent).toHaveLength(3);
  });
});
