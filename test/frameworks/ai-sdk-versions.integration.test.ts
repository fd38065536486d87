import { expect, test } from 'vitest';
import { spokenIn } from '../../harness/notation/effects.js';
import { findingsOn, startOn } from './ai-sdk-support.js';

const agent = { framework: 'ai-sdk' as const, module: '../agent/tools.ts', export: 'entry' };
const IMPORTS = `import * as ai from 'ai'; import { openai } from '@ai-sdk/openai'; import { z } from 'zod';\n`;
const find = { tool: 'find', args: { order: 'ZK-4471' } };
const questions = { order: { ask: 'Which order?', fact: 'find(order)' } };

test.each([4, 5, 6, 7])(
  "in version %i, tools and callbacks get what the SDK's own loop gives them",
  async (version) => {
    const steps = [find, { tool: 'shaped', args: {} }, { tool: 'report', args: {} }];
    const [schema, prepare, active, shape] =
      version === 4
        ? ['parameters', 'experimental_prepareStep', 'experimental_activeTools', 'experimental_toToolResultContent']
        : ['inputSchema', 'prepareStep', 'activeTools', 'toModelOutput'];
    const tools = `${IMPORTS}
    const KEPT = 'role content type text value toolName args input result output toolCalls toolResults response messages experimental_context user'.split(' ');
    const chat = (model, seen = []) => {
      const see = (value) => seen.push(JSON.parse(JSON.stringify(value, KEPT)));
      const define = (execute, more) => ({ ${schema}: z.object({ order: z.string().optional() }), execute, ...more });
      return ai.generateText({ model, messages: [{ role: 'user', content: 'Hello' }], maxSteps: 3, stopWhen: ai.stepCountIs?.(3),
        experimental_context: { user: 'Ana' },
        ${prepare}: ({ steps }) => (steps.length === 0 ? { ${active}: ['find', 'loop'] } : undefined),
        onStepFinish: ({ toolCalls, toolResults, response, experimental_context }) => see({ toolCalls, toolResults, response, experimental_context }),
        tools: { loop, find: define(({ order }) => ({ value: order })),
          shaped: define(() => ({ user: 'Ben' }), { ${shape}: (given) => ${version === 4 ? '[' : '('}{ type: 'text', ${version === 4 ? 'text' : 'value'}: JSON.stringify(given, KEPT) }${version === 4 ? ']' : ')'} }),
          report: define((_, options) => (see(options), [...seen])) } });
    };
    const loop = { ${schema}: z.object({}), async execute() {
      const calls = ${JSON.stringify(steps)}, seen = [];
      await chat({ specificationVersion: '${version === 4 ? 'v1' : 'v2'}', provider: 'script', modelId: 'script', supportedUrls: {}, async doGenerate() {
        const { tool, args } = calls.shift(), call = { toolCallId: tool, toolName: tool };
        return { content: [{ type: 'tool-call', ...call, input: JSON.stringify(args) }], toolCalls: [{ ...call, args: JSON.stringify(args) }],
          finishReason: 'tool-calls', usage: {}, warnings: [] };
      } }, seen);
      return seen.slice(0, 3);
    } };
    export const entry = () => chat(openai('gpt-5'));`;
    const { outcome } = await startOn(version, { agent, tools });
    const real = await outcome('loop');
    expect(JSON.stringify(real)).toContain(
      version === 4 ? '"result":{"value":"ZK-4471"}' : '"output":{"value":"ZK-4471"}',
    );
    expect(await outcome({ customer: 'Hello' }, { customer: 'It is ZK-4471' }, 'report')).toMatch(/^gate-closed/);
    expect(JSON.stringify(await outcome({ customer: 'Help me' }, ...steps))).toBe(
      JSON.stringify(real).replace('Hello', 'Help me'),
    );
  },
);

test.each([
  [4, 'result', []],
  [4, 'output', ['fact-lost find(order)']],
  [5, 'output', []],
  [5, 'result', ['fact-lost find(order)']],
])("in version %i, an app that saves a step's %s", async (version, name, findings) => {
  const schema = version === 4 ? 'parameters' : 'inputSchema';
  const tools = `${IMPORTS}
    export function entry() {
      const kept = {};
      const settings = { model: openai('gpt-5'), onStepFinish({ toolResults: [first] }) { kept[first.toolName] = first.${name} },
        tools: { find: ai.tool({ ${schema}: z.object({ order: z.string() }), execute: ({ order }) => order }),
          transfer: ai.tool({ ${schema}: z.object({}), execute: () => ({ package: { queue: 'orders', order: kept.find } }) }) } };
      return ${version === 4 ? 'ai.streamText(settings).toDataStreamResponse()' : 'new ai.Experimental_Agent(settings).respond({ messages: [] })'};
    }`;
  expect(await findingsOn(version, { agent, tools, journeys: { call: [find, 'transfer'] }, questions })).toEqual(
    findings,
  );
});

test("a version 4 route asks for an object first, speaks through its data stream, and reads useChat's messages", async () => {
  const tools = `${IMPORTS}
    export async function entry(request) {
      const { messages } = await request.json();
      const { object } = await ai.generateObject({ model: openai('small'), prompt: 'a', schema: z.object({ intent: z.enum(['orders']) }) });
      const { text } = await ai.generateText({ model: openai('small'), prompt: 'A title' });
      for await (const _ of ai.streamText({ model: openai('small'), prompt: text }).textStream);
      return ai.createDataStreamResponse({ execute(stream) {
        const find = ai.tool({ parameters: z.object({ order: z.string() }), async execute() {
          stream.writeData({ reference: 'R-7' });
          stream.writeMessageAnnotation('Looking');
          for (const piece of ['Found ', 'it']) stream.write(ai.formatDataStreamPart('text', piece));
          return object.intent;
        } });
        const history = ai.tool({ parameters: z.object({}), execute: async () => ai.convertToCoreMessages(messages)[2].content[0].result });
        ai.streamText({ model: openai('gpt-5'), messages, tools: { find, history } }).mergeIntoDataStream(stream);
      } });
    }`;
  const trace = await (await startOn(4, { agent, tools })).play(find, { customer: 'And then?' }, 'history');
  expect([trace.failure, spokenIn(trace, 0)]).toEqual([undefined, ['R-7', 'Looking', 'Found it']]);
  expect(trace.steps.at(-1)!.result).toBe('orders');
});
