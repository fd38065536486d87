import { expect, test } from 'vitest';
import { agentFiles, tool } from '../support/agent.js';
import { project } from '../support/project.js';

const STEP = 'specs/desk.contract.ts: journey "call", step 1: transfer';

test.each([
  ['a misspelt field', '', { questoins: {} }, 'questoins: unknown field. Did you mean "questions"?'],
  [
    'a misspelt tool',
    '',
    { journeys: { call: ['transfre'] } },
    'journeys.call: the agent has no tool "transfre". Did you mean "transfer"?',
  ],
  ['a tool that throws', `throw new Error('no queue')`, {}, `${STEP} (agent/tools.ts:1) threw: no queue`],
  ['a tool that spins', 'for (;;);', { timeoutMs: 1500 }, `${STEP} did not finish in 1.5 s`],
  ['a tool that exits', 'process.exit(0)', {}, `${STEP} (agent/tools.ts:1) called process.exit(0)`],
  [
    'an unstubbed request',
    `await fetch('https://desk.example/a').catch(() => {})`,
    {},
    `${STEP} (agent/tools.ts:1) sent 'GET https://desk.example/a', which has no reply.`,
  ],
])('%s exits 2, names the cause and writes nothing', (_, body, contract, cause) => {
  const { cli, files } = project(
    agentFiles({ tools: tool('transfer', body), journeys: { call: ['transfer'] }, ...contract }),
  );
  const { status, stderr } = cli(['check']);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([status, ...files()]).toEqual([2, 'agent/tools.ts', 'specs/desk.contract.ts']);
});
