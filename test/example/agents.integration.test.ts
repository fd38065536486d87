import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { listed } from '../support/agent.js';
import { example } from './support.js';

test('the sound agent passes, with its committed fixtures and approval', async () => {
  const report = await check({ cwd: example().dir });
  expect(listed(report)).toEqual([]);
  expect(report.contracts).toMatchObject([
    { id: 'card-dispute', changed: [], wording: [{ approved: true }, { approved: true }] },
    { id: 'claims', changed: [], wording: [{ approved: true }] },
    { id: 'garage', changed: [], isSimulated: true },
    { id: 'renewals', changed: [], wording: [{ approved: true }] },
  ]);
});
