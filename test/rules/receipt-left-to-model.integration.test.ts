import { expect, test } from 'vitest';
import { check } from '../../harness/index.js';
import { agentFiles, listed } from '../support/agent.js';
import { project } from '../support/project.js';
import { claims, FACT } from './receipts.js';

test.each([
  ['', [`receipt-left-to-model ${FACT}`]],
  [", toolUseBehavior: 'stop_on_first_tool'", []],
])('on OpenAI Agents it is a warning, unless the result is the reply: %j', async (behaviour, found) => {
  const tools = `import { Agent, tool } from '@openai/agents'; import { z } from 'zod';
    const submit = tool({ name: 'submit', description: 'd', parameters: z.object({}), execute: () => ({ status: 'filed', reference: 'CLM-40817' }) });
    export const agent = new Agent({ name: 'claims', tools: [submit]${behaviour} });`;
  const agent = { framework: 'openai-agents' as const, module: '../agent/tools.ts' };
  const report = await check({ cwd: project(agentFiles({ ...claims({ agent }), tools })).dir, update: true });
  expect([report.status, listed(report)]).toEqual(['passed', found]);
});
