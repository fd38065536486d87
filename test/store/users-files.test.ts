import { expect, test } from 'vitest';
import { approve } from '../../harness/commands/approve.js';
import { check } from '../../harness/commands/check.js';
import { formatText } from '../../harness/report/text.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';
import { APPROVAL, bank, FIXTURE } from './support.js';

test('update removes only the fixtures that deskcheck wrote, and says that it removed them', async () => {
  const { dir: cwd, write, read, files } = project(bank({ wording: {} }));
  await check({ cwd });
  const users = {
    'generated/desk/openapi.json': '{"openapi":"3.0.0"}',
    'generated/desk/notes.json': '// not even JSON',
    'generated/desk/lost-card.backup.json': read(FIXTURE),
    'generated/desk/by-hand.json': JSON.stringify({ ...JSON.parse(read(FIXTURE)), why: 'A bug report' }),
    'generated/flows/start.json': '{"version":1,"steps":[],"session":{},"handoff":{}}',
    'specs/speed.baseline.json': '{"version":1,"p95":120}',
  };
  write({ ...users, 'generated/desk/renamed.json': read(FIXTURE) });
  expect((await check({ cwd })).findings.map(({ file }) => file)).toEqual(['generated/desk/renamed.json']);
  const report = await check({ cwd, update: true });
  expect(report.contracts).toMatchObject([{ removed: ['generated/desk/renamed.json'] }]);
  expect(formatText(report).match(/(updated|removed) .*/g)).toEqual(['removed generated/desk/renamed.json']);
  expect(files()).not.toContain('generated/desk/renamed.json');
  expect(Object.keys(users).map(read)).toEqual(Object.values(users));
});

test.each([
  [FIXTURE, (cwd: string) => check({ cwd, update: true })],
  [APPROVAL, (cwd: string) => approve({ cwd })],
  ['specs/desk.baseline.json', (cwd: string) => check({ cwd, writesBaseline: true })],
])("a user's own file at %s is never written over", async (file, command) => {
  for (const text of [
    '{"version":1,"title":"Lost card","rows":[1]}',
    '[{"id":7}]',
    '// Mine.\n{"title":"Lost card",}',
    '{"id":7}\n{"id":8}\n',
    'My notes.',
  ]) {
    const { dir, read } = project({ ...bank(), [file]: text });
    expect(listed(await command(dir))).toEqual([expect.stringContaining(`stored-file-foreign: ${file} is in the way`)]);
    expect(read(file)).toBe(text);
  }
});
