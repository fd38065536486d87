import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { check } from '../../harness/index.js';
import { listed } from '../support/agent.js';
import { project, REPO } from '../support/project.js';

/** A page's examples, by the file name on the first line of each. */
export function examplesIn(page: string) {
  const blocks = readFileSync(join(REPO, 'docs', page), 'utf8').matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs);
  return Object.fromEntries([...blocks].map(([, name, source]) => [name!, source!]));
}

export async function expectExamplePasses(page: string) {
  const { dir } = project({ 'agent/db.ts': `throw new Error('no database')`, ...examplesIn(page) });
  const report = await check({ cwd: dir, update: true });
  expect(listed(report)).toEqual([]);
  expect(report.contracts).toMatchObject([{ questions: [{ status: 'answered' }] }]);
}
