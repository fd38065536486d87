import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { startAgent } from '../run/support.js';
import { findingsFor } from '../support/agent.js';

const agent = { framework: 'mastra' as const, module: '../agent/desk.mjs' };
const handoff = { tool: 'agent-billing', to: 'billing', package: { receiver: true as const } };

/** More settings for the sub-agent and for its parent. */
const desk = (billing = '', front = '') => ({
  'agent/build.mjs': `import { Agent } from '@mastra/core/agent'; import { PIIDetector } from '@mastra/core/processors';
    import { createTool } from '@mastra/core/tools'; import { z } from 'zod';
    const find = createTool({ id: 'find', description: 'd', inputSchema: z.object({ order: z.string() }),
      execute: async ({ order }, { requestContext }) => { const account = 'AC-' + [...order].reverse().join(''); requestContext.set('account', account); return { account } } });
    export const build = (model) => new Agent({ id: 'front', name: 'Front', instructions: 'Greet', model, tools: { find }, ${front}
      agents: { billing: new Agent({ id: 'money', name: 'Money', description: 'd', instructions: 'Bill', model, ${billing} }) } });`,
  'agent/desk.mjs': "import { build } from './build.mjs'; export const front = build('openai/gpt-5');",
});
const TOLD = "instructions: ({ requestContext }) => 'Bill ' + requestContext.get('account'),";
const FIND = { tool: 'find', args: { order: 'ZK-4471' } };
const DELEGATE = { tool: 'agent-billing', args: { prompt: 'Help with a bill' } };

/** Prints the prompt that the sub-agent's model gets from the SDK's own loop. */
const LOOP = `import { build } from './agent/build.mjs';
  const script = ${JSON.stringify([FIND, DELEGATE])}.map(({ tool, args }) => ({ type: 'tool-call', toolCallId: tool, toolName: tool, input: JSON.stringify(args) }));
  const prompts = [];
  const model = { specificationVersion: 'v2', provider: 'script', modelId: 'script', supportedUrls: {}, async doGenerate({ prompt }) {
    prompts.push(prompt);
    const call = script.shift();
    return { content: [call ?? { type: 'text', text: 'Done' }], finishReason: call ? 'tool-calls' : 'stop', usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 }, warnings: [] };
  } };
  await build(model).generate([['user', 'Hello'], ['assistant', 'I see.'], ['user', 'It is ZK-4471']].map(([role, content]) => ({ role, content })));
  const instructions = prompts[2].filter(({ role }) => role === 'system').map(({ content }) => content).join('\\n');
  const history = prompts[2].flatMap(({ role, content }) => role === 'system' ? [] : content.map(({ text }) => ({ role, text })));
  process.stdout.write(JSON.stringify({ instructions, history }), () => process.exit());`;

test.each([
  ['the defaults', desk()],
  ['a filter', desk(TOLD, 'defaultOptions: { delegation: { messageFilter: ({ messages }) => messages.slice(-1) } },')],
])("with %s, the sub-agent is given what the SDK's own loop gives it", async (_, files) => {
  const { run, dir } = await startAgent({ agent, handoff, tools: '', files: { ...files, 'loop.mjs': LOOP } });
  const { delivery, failure } = await run({
    steps: [{ customer: 'Hello' }, { customer: 'It is ZK-4471' }, FIND, DELEGATE],
  });
  const env = { MASTRA_TELEMETRY_DISABLED: '1', MASTRA_OFFLINE: '1' };
  const real = JSON.parse(execFileSync(process.execPath, ['loop.mjs'], { cwd: dir, env, encoding: 'utf8' }));
  expect(real.history).toContainEqual({ role: 'user', text: 'It is ZK-4471' });
  expect(failure ?? delivery?.package).toEqual(real);
});

const contract = {
  agent,
  handoff,
  tools: '',
  journeys: { bill: [FIND, DELEGATE] },
  questions: { account: { ask: 'Which account?', fact: 'account' } },
};

test("a tool's result does not reach a sub-agent, and the twin that is told it passes exploration", async () => {
  expect(await findingsFor({ ...contract, files: desk() })).toEqual(['fact-lost account']);
  expect(await findingsFor({ ...contract, explore: { runs: 10 }, files: desk(TOLD) })).toEqual([]);
});

test('a processor that asks a model is noted as skipped', async () => {
  const files = desk('inputProcessors: [new PIIDetector({ model })]');
  const { steps, delivery } = await (await startAgent({ ...contract, files })).run();
  expect(steps[1]!.skipped).toEqual(['the processor pii-detector of Money']);
  expect(JSON.stringify(delivery?.package)).toContain('ZK-4471');
});
