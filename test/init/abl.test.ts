import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { init } from '../../harness/commands/init/index.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';

test.each([
  ['Tyres', ['route-target-unknown']],
  ['Bay', []],
])('an ABL project with a route to %s goes from init to its errors', async (target, rules) => {
  const { dir: cwd } = project({
    'agents/desk.agent.abl': `SUPERVISOR: Desk\nGOAL: "Route"\nHANDOFF:\n  - TO: ${target}\n    WHEN: "Any repair"\n`,
    'agents/bay.agent.abl': 'AGENT: Bay\nGOAL: "Repair"\nCOMPLETE:\n  - WHEN: true\n',
  });
  expect(listed(await init({ cwd }))).toEqual([]);
  const { errors, findings } = await check({ cwd });
  expect(errors).toEqual([]);
  expect(findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule)).toEqual(rules);
});
