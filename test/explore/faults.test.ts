import { describe, expect, test } from 'vitest';
import { check } from '../../harness/index.js';
import { agentFiles, type Agent } from '../support/agent.js';
import { project } from '../support/project.js';
import { errorsWithPaths, expectedOf, faults } from './faults.js';

const run = (agent: Agent, options = {}) =>
  check({ cwd: project(agentFiles({ explore: {}, ...agent })).dir, update: true, ...options });

describe.each(faults)('$name', (fault) => {
  test('is missed by the written journey, found on its shortest path, and fails the same when pasted', async () => {
    const agent = fault.agent(true);
    expect(errorsWithPaths(await run(agent, { runs: 0 }))).toEqual({});
    const report = await run(agent);
    expect(errorsWithPaths(report)).toEqual(expectedOf(fault));
    expect(JSON.stringify(report)).not.toMatch(/4821|41111111/);

    const { rule, fact, replay } = report.findings[0];
    const pasted = await run({ ...agent, journeys: { ...agent.journeys, pasted: replay } }, { runs: 0 });
    expect(pasted.errors).toEqual([]);
    expect(pasted.findings.filter(({ severity }) => severity === 'error')).toMatchObject([
      { rule, journey: 'pasted', ...(fact && { fact }) },
    ]);
  });

  test('has a sound twin with no error', async () => {
    expect(errorsWithPaths(await run(fault.agent(false)))).toEqual({});
  });
});
