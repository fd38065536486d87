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

test.each([
  ['takes it', { steps: sized(2) }, 0],
  ['takes the same one', { steps: sized(1) }, 1],
  ['cannot be checked', { steps: [...sized(2), 'Nobody'] }, 1],
  ['takes it in another project', { steps: sized(2), root: '../other' }, 1],
])('a route, where another contract %s', async (_, { steps, root = '../own' }, amount) => {
  const contract = (root, steps) =>
    ablContract({ agent: { framework: 'abl', root }, journeys: { one: steps } })['specs/desk.contract.ts'];
  const { dir: cwd } = project({
    ...abl(agents, 'own'),
    ...abl(agents, 'other'),
    'specs/desk.contract.ts': contract('../own', sized(1)),
    'specs/large.contract.ts': contract(root, steps),
  });
  for (const contracts of [['desk'], []]) {
    const { findings } = await check({ cwd, contracts, update: true });
    expect(findings.filter(({ rule, contract }) => rule === 'route-untaken' && contract === 'desk')).toHaveLength(
      amount,
    );
  }
});
