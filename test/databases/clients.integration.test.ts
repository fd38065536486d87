import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { init } from '../../harness/commands/init/index.js';
import { listed } from '../support/agent.js';
import { agentOn, CLIENTS } from './agents.js';
import { withClients } from './support.js';

const FIXTURE = 'generated/handoff/usual.json';
/** The scan sees the mistake as well, where it can tell that the two columns are alike. */
const ofRuns = (findings: string[]) => findings.filter((finding) => !finding.startsWith('key-never-written'));

test.each(Object.keys(CLIENTS))('%s: init catches a lost fact, and its sound twin passes', async (name) => {
  const app = withClients(agentOn(name, 'email'));
  const cwd = app.dir;
  const { errors, init: drafted } = await init({ cwd });
  expect(errors).toEqual([]);
  expect(drafted.found).toContainEqual(expect.stringContaining(`database: ${CLIENTS[name].database}`));
  expect(ofRuns(listed({ errors, findings: drafted.verdict.findings } as never))).toEqual([
    'fact-lost save_email(email)',
  ]);
  const line =
    app
      .read('src/tools.ts')
      .split('\n')
      .findIndex((text) => text.includes(CLIENTS[name].file)) + 1;
  expect(drafted.verdict.sent.map(({ to, at }) => [to, at])).toEqual([['tickets', { file: 'src/tools.ts', line }]]);

  app.write(agentOn(name, 'contact'));
  expect(listed(await check({ cwd, update: true, runs: 10 }))).toEqual([]);
  const fixture = app.read(FIXTURE);
  expect(JSON.stringify(JSON.parse(fixture).session)).toContain('"contact":"noor.vale@example.com"');

  // The good run is the same as before, so a fixture that differed by a byte would be stale.
  app.write(agentOn(name, 'contact', true));
  expect(listed(await check({ cwd, runs: 0 }))).toEqual(['handoff-undelivered']);
  expect(app.read(FIXTURE)).toBe(fixture);
});
