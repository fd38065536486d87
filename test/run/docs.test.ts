import { expect, test } from 'vitest';
import { check } from '../../harness/index.js';
import { bank } from '../store/support.js';
import { project } from '../support/project.js';
import { examplesIn, expectExamplePasses } from './docs.js';

test('the example in running.md passes', () => expectExamplePasses('running.md'));

test('the examples in start.md pass', async () => {
  const { dir, vitest } = project({ ...bank({ wording: {} }), ...examplesIn('start.md') });
  await check({ cwd: dir, update: true });
  expect(vitest()).toMatchObject({ status: 0, stdout: expect.stringMatching(/Test Files\s+2 passed/) });
});
