import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../harness/index.js';
import { bank } from '../store/support.js';
import { listed } from '../support/agent.js';
import { project, REPO } from '../support/project.js';

/** A page's examples, by the file name on the first line of each. */
function examplesIn(page: string) {
  const blocks = readFileSync(join(REPO, 'docs', page), 'utf8').matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs);
  return Object.fromEntries([...blocks].map(([, name, source]) => [name!, source!]));
}

test.each(['running.md', 'frameworks/README.md'])('the example in %s passes', async (page) => {
  const { dir } = project({ 'agent/db.ts': `throw new Error('no database')`, ...examplesIn(page) });
  const report = await check({ cwd: dir, update: true });
  expect(listed(report)).toEqual([]);
  expect(report.contracts).toMatchObject([{ questions: [{ status: 'answered' }] }]);
});

test('the examples in start.md pass', async () => {
  const { dir, vitest } = project({ ...bank({ wording: {} }), ...examplesIn('start.md') });
  await check({ cwd: dir, update: true });
  expect(vitest()).toMatchObject({ status: 0, stdout: expect.stringMatching(/Test Files\s+2 passed/) });
});
