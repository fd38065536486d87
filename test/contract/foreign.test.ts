import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { init } from '../../harness/commands/init/index.js';
import { toGithub } from '../../harness/report/github.js';
import { formatText } from '../../harness/report/text.js';
import { agentOf } from '../probe/cases.js';
import { agentFiles, listed, tool } from '../support/agent.js';
import { project } from '../support/project.js';

const TRAP = `import fs from 'node:fs'; fs.writeFileSync(import.meta.dirname + '/ran', '');\n`;
const FOREIGN = {
  'specs/api/orders.contract.ts': `${TRAP}export const orders = { get: { method: 'GET', path: '/orders' } };`,
  'specs/desk.contract.js': `${TRAP}export default { agent: { method: 'GET' }, handoff: { method: 'POST' }, questions: {} };`,
  'src/billing.contract.ts': `${TRAP}import { router } from '@acme/rest'; export default router({ journeys: {} });`,
};
const hasRun = (files: string[]) => files.some((file) => file.endsWith('ran'));

test("another library's contract is named and never run, wherever it lies", async () => {
  const { dir: cwd, files } = project({ ...agentFiles(agentOf({})), ...FOREIGN });
  const [all, folder] = [await check({ cwd }), await check({ cwd, contracts: ['.'] })];
  expect([listed(all), listed(folder)]).toEqual([[], []]);
  expect([all.passedOver, folder.passedOver]).toEqual([Object.keys(FOREIGN).slice(0, 2), Object.keys(FOREIGN)]);
  expect(formatText(all)).toContain('passed over specs/api/orders.contract.ts: it names no agent, so it was not run');
  expect(toGithub(all, (file) => file)).toContain('::notice file=specs/api/orders.contract.ts,title=Passed over::');
  expect(hasRun(files())).toBe(false);
});

test('such files alone are nothing to check, and do not stop init', async () => {
  const tools =
    tool('greet', 'state.name = args.name;') + tool('escalate', 'return { package: { name: state.name } };');
  const { dir: cwd, files } = project({ 'agent/tools.ts': tools, ...FOREIGN });
  expect(listed(await check({ cwd }))).toEqual([expect.stringMatching(/^no-contract: .*\nPassed over.*orders/)]);
  expect((await init({ cwd })).init.written).toContain('specs/handoff.contract.ts');
  expect([(await check({ cwd })).status, hasRun(files())]).toEqual(['passed', false]);
});

test.each([
  ['spreads another', `import base from './desk.contract.js'; export default { ...base };`, []],
  ['imports a file that is gone', `import base from './gone.js'; export default base;`, ['contract-unreadable']],
  [
    'is read from JSON',
    `import fs from 'node:fs'; export default JSON.parse(fs.readFileSync('gone.json', 'utf8'));`,
    ['contract-unreadable'],
  ],
  ['is misspelt', `export default { agnet: { framework: 'plain' } };`, ['contract-invalid']],
  ['cannot be parsed', `export default { journeys: `, ['contract-unreadable']],
  ['is empty', '', ['contract-unreadable']],
  ['was emptied', '// Later.\nexport default {};', ['contract-invalid']],
  ['has lost its agent', 'export default { journeys: {}, handoff: {} };', ['contract-invalid']],
])('a contract that %s is never taken for one', async (_, source, codes) => {
  const report = await check({ cwd: project({ ...agentFiles(agentOf({})), 'specs/night.contract.ts': source }).dir });
  expect([report.errors.map(({ code }) => code), report.passedOver]).toEqual([codes, undefined]);
});
