import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { abl, ablContract, COMPLETES, declares, entry, handoffs } from '../support/abl.js';
import { project } from '../support/project.js';

const agents = {
  Desk: declares('size') + handoffs(entry('Bay', 'WHEN: size == 1'), entry('Bay', 'WHEN: size == 2')),
  Bay: COMPLETES,
};
const sized = (size) => [{ set: { size } }, 'Bay'];

async function untaken(journeys) {
  const report = await check({ cwd: project({ ...abl(agents), ...ablContract({ journeys }) }).dir, update: true });
  expect(report.errors).toEqual([]);
  return report.findings.filter(({ rule }) => rule === 'route-untaken');
}

test('tells two routes to one agent apart, and does not count a blocked step', async () => {
  const [finding, ...others] = await untaken({ small: sized(1), blocked: sized(3) });
  expect(others).toEqual([]);
  expect(finding.severity).toBe('warning');
  expect(finding.message.split('\n').slice(1, -1)).toEqual([
    'not taken   Desk -> Bay   agents/desk.agent.abl:9',
    "seen in     a simulation of the platform's documented rules",
  ]);
});

test('is silent when each route is taken, and when there are no journeys', async () => {
  expect(await untaken({ small: sized(1), large: sized(2) })).toEqual([]);
  expect(await untaken({})).toEqual([]);
});
