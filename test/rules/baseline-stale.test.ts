import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { bank } from '../store/support.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';

const BASELINE = 'specs/desk.baseline.json';

test('a mended fault fails until it is taken out, and is new if it comes back', async () => {
  const broken = bank({ pack: `{ queue: 'cards' }`, wording: {} });
  const { dir: cwd, write, files } = project(broken);
  await check({ cwd, update: true, writesBaseline: true });
  write(bank({ wording: {} }));
  expect((await check({ cwd })).findings.filter(({ rule }) => rule !== 'fixture-stale')).toEqual([
    {
      rule: 'baseline-stale',
      severity: 'error',
      contract: 'desk',
      file: BASELINE,
      message: expect.stringMatching(/no longer found.*\nfact-lost {3}name\nRun `deskcheck check --update`/),
    },
  ]);
  expect(await check({ cwd, update: true })).toMatchObject({ status: 'passed', findings: [] });
  expect(files()).not.toContain(BASELINE);
  write(broken);
  expect(await check({ cwd, update: true })).toMatchObject({ status: 'failed', findings: [{ rule: 'fact-lost' }] });
});

test('a baseline whose contract is gone is reported only when all contracts are checked', async () => {
  const sound = bank({ wording: {} });
  const { dir: cwd, files } = project({
    ...sound,
    'specs/old.contract.ts': sound['specs/desk.contract.ts'],
    'specs/old.baseline.json': JSON.stringify({ version: 1, known: [{ rule: 'fact-lost', question: 'name' }] }),
    'specs/pixels.baseline.json': '{ "width": 800 }',
  });
  expect(listed(await check({ cwd, contracts: ['desk'], update: true }))).toEqual([]);
  rmSync(join(cwd, 'specs/old.contract.ts'));
  expect((await check({ cwd })).findings).toMatchObject([{ rule: 'baseline-stale', file: 'specs/old.baseline.json' }]);
  expect(listed(await check({ cwd, update: true }))).toEqual([]);
  expect(files().filter((name) => name.includes('baseline'))).toEqual(['specs/pixels.baseline.json']);
});
