import { expect, test } from 'vitest';
import { findingsOn, sessionOf, startOn } from './ai-sdk-support.js';

const agent = { framework: 'mastra' as const, module: '../agent/tools.ts' };
const PRELUDE = `import { Mastra } from '@mastra/core'; import { Agent } from '@mastra/core/agent'; import { createTool } from '@mastra/core/tools';
  import { RuntimeContext } from '@mastra/core/runtime-context'; import { z } from 'zod';
  const define = (execute, inputSchema = z.object({})) => createTool({ id: 'an-id', description: 'd', inputSchema, execute });
  const agentOf = (name, rest) => new Agent({ name, description: 'd', instructions: 'Help', model: 'openai/gpt-5', ...rest });
  const find = define(async ({ context, runtimeContext }) => (runtimeContext.set('order', context.order), 'ok'), z.object({ order: z.string().trim() }));\n`;
const FIND = { tool: 'find', args: { order: ' ZK-4471 ' } };

test("before version 1, a journey leaves the same context and results as the SDK's own loop", async () => {
  const steps = [
    FIND,
    { tool: 'agent-seats', args: { prompt: 'A window seat' } },
    { tool: 'choose' },
    { tool: 'read' },
  ];
  const tools = `${PRELUDE}
    const choose = define(async ({ runtimeContext }) => (runtimeContext.set('seat', '14C'), 'ok'));
    const chat = (model, runtimeContext, seen = []) => agentOf('front', { model, agents: { seats: agentOf('seats', { model, tools: { choose } }) },
      tools: { find, loop, read: define(async (first, second) => seen[0] = { seat: first.runtimeContext.get('seat'), ids: [first.threadId, first.resourceId],
        has: [first, second].map((given) => ['messages', 'getMessages', 'toolCallId', 'runtimeContext', 'threadId'].filter((key) => given[key])) }) },
    }).generate('Hello', { runtimeContext, threadId: 'chat-9', resourceId: 'ana' });
    const loop = define(async () => {
      const calls = ${JSON.stringify(steps)}.map(({ tool, args = {} }) => ({ type: 'tool-call', toolCallId: tool, toolName: tool, input: JSON.stringify(args) }));
      const done = { type: 'text', text: 'Done' }, parts = [...calls.slice(0, 3), done, calls[3], done], seen = [], context = new RuntimeContext();
      await chat({ specificationVersion: 'v2', provider: 'script', modelId: 'script', supportedUrls: {}, async doGenerate() {
        const part = parts.shift();
        return { content: [part], finishReason: part === done ? 'stop' : 'tool-calls', usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 }, warnings: [] };
      } }, context, seen);
      return { session: Object.fromEntries(context.entries()), result: seen[0] };
    });
    export const entry = () => chat('openai/gpt-5', new RuntimeContext());`;
  const { play, outcome } = await startOn(4, { agent: { ...agent, export: 'entry' }, tools });
  const trace = await play(...steps);
  expect(sessionOf(trace)).toEqual({ order: 'ZK-4471', seat: '14C' });
  expect(await outcome('loop')).toEqual({ session: sessionOf(trace), result: trace.steps.at(-1)!.result });
});

test.each([
  ["({ runtimeContext }) => 'Refund ' + runtimeContext.get('order')", []],
  ["'Refund'", ['fact-lost order']],
])('before version 1, a sub-agent whose instructions are %s', async (instructions, findings) => {
  const tools = `${PRELUDE}
    const front = agentOf('front', { tools: { find }, agents: { refunds: agentOf('refunds', { instructions: ${instructions} }) } });
    export const mastra = new Mastra({ agents: { front } });`;
  expect(
    await findingsOn(4, {
      agent,
      tools,
      journeys: { refund: [FIND, 'agent-refunds'] },
      handoff: { tool: 'agent-refunds', to: 'refunds', package: { receiver: true } },
      questions: { order: { ask: 'Which order?', fact: 'order' } },
    }),
  ).toEqual(findings);
});
