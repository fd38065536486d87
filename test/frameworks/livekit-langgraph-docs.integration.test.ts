import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../harness/index.js';
import { listed } from '../support/agent.js';
import { project, REPO } from '../support/project.js';

test.each(['livekit.md', 'langgraph.md'])('the example in %s passes', async (page) => {
  const blocks = readFileSync(join(REPO, 'docs/frameworks', page), 'utf8').matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs);
  const { dir } = project(Object.fromEntries([...blocks].map(([, name, source]) => [name, source])));
  const report = await check({ cwd: dir, update: true, runs: 20 });
  expect(listed(report)).toEqual([]);
  expect(report.contracts).toMatchObject([{ questions: [{ status: 'answered' }] }]);
});
