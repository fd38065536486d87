import { expect, test } from 'vitest';
import { findingsFor } from '../support/agent.js';
import { sessionOf, start } from './ai-sdk-support.js';

const agent = { framework: 'adk' as const, module: '../agent/tools.ts' };
const IMPORTS = `import { AgentTool, BaseLlm, BasePlugin, BaseToolset, FunctionTool, GOOGLE_SEARCH, Gemini, InMemoryRunner, LlmAgent } from '@google/adk'; import { z } from 'zod';\n`;
const DEFINE = `const define = (name, execute, rest) => new FunctionTool({ name, description: '', execute, ...rest });\n`;

test("a journey leaves the same state and results as the SDK's own loop", async () => {
  const steps = [
    { tool: 'find_booking', args: { code: ' AB12 ' } },
    { tool: 'careless', args: {} },
    { tool: 'transfer_to_agent', args: { agentName: 'billing' } },
    { tool: 'refund', args: { amount: 900 } },
    { tool: 'refund', args: { amount: 9 } },
  ];
  const tools = `${IMPORTS}${DEFINE}
    const find = define('find_booking', (args, { state }) => { state.set('booking', args); return { tier: state.get('tier') } },
      { parameters: z.object({ code: z.string().trim(), bags: z.number().default(1) }) });
    const careless = define('careless', (_, { state, actions, invocationContext }) => {
      state.seat = '14C'; state.get('log').push('lost'); invocationContext.session.state.meal = 'fish';
      actions.stateDelta.kept = true;
      return { seat: state['booking'] ?? null };
    });
    const refund = define('refund', async ({ amount }, context) => {
      context.state.update({ refunded: amount });
      return { version: await context.saveArtifact('note', { text: 'a' }), by: context.agentName };
    }, { parameters: { type: 'OBJECT', properties: { amount: { type: 'NUMBER' } } } });
    const build = (model) => new LlmAgent({ name: 'front', model, tools: [find, careless],
      beforeAgentCallback({ state }) { state.set('tier', 'gold') },
      afterToolCallback({ tool, context }) { context.state.set('last', tool.name) },
      subAgents: [new LlmAgent({ name: 'billing', tools: [refund],
        beforeAgentCallback({ state }) { state.set('queue', state.get('booking').code) },
        beforeToolCallback: ({ args }) => (args.amount > 100 ? { refused: true } : undefined) })] });
    export const rootAgent = build(new Gemini({ model: 'gemini-2.5-flash' }));
    export const loop = define('loop', async () => {
      const parts = [...${JSON.stringify(steps)}.map(({ tool, args }) => ({ functionCall: { name: tool, args } })), { text: 'Done' }];
      class Script extends BaseLlm { async *generateContentAsync() { yield { content: { role: 'model', parts: [parts.shift()] } } } }
      const runner = new InMemoryRunner({ agent: build(new Script({ model: 'script' })), appName: 'app' }), results = [];
      const ids = { appName: 'app', userId: 'u', sessionId: 's' };
      await runner.sessionService.createSession({ ...ids, state: { log: [] } });
      for await (const { content } of runner.runAsync({ ...ids, newMessage: { role: 'user', parts: [{ text: 'Hello' }] } }))
        for (const { functionResponse } of content?.parts ?? []) if (functionResponse) results.push(functionResponse.response);
      return { state: (await runner.sessionService.getSession(ids)).state, results };
    });`;
  const { play, outcome, runner } = await start({ agent, tools, start: { log: [] } });
  const trace = await play(...steps);
  expect(sessionOf(trace)).toMatchObject({ log: [], kept: true, queue: 'AB12', refunded: 9 });
  expect(trace.steps.map(({ discarded }) => discarded)).toEqual([
    undefined,
    ['seat', 'meal', 'log'],
    undefined,
    undefined,
    undefined,
  ]);
  expect(trace.steps[0]!.reads).toContain('tier');
  // Any attempt to connect would fail this step.
  expect(await outcome('loop')).toEqual({
    state: sessionOf(trace),
    results: trace.steps.map(({ result }) => (typeof result === 'string' ? { result } : result)),
  });
  expect(await runner.describe()).toMatchObject({
    tools: expect.arrayContaining([
      { name: 'refund', gates: [], schema: { type: 'object', properties: { amount: { type: 'number' } } } },
    ]),
  });
});

test('an agent that an entry function runs brings its session, plugins, toolsets and confirmations', async () => {
  const tools = `${IMPORTS}${DEFINE}
    const fails = define('fails', () => { throw new Error('no such order') }, { parameters: z.object({ id: z.string().optional() }) });
    const pay = define('pay', (_, { state }) => ({ paid: state.get('user') }), { requireConfirmation: true });
    class Gated extends BaseToolset { async getTools({ state }) { return state.get('verified') ? [pay] : [] } }
    class Offline extends BaseToolset { async getTools() { throw new Error('no server') } }
    class Net extends BasePlugin { async onToolErrorCallback({ tool }) { if (tool.name === 'handled') return { retry: true } } }
    export async function main() {
      const expert = new LlmAgent({ name: 'expert', tools: [define('help', () => 'Expert')] });
      const agent = new LlmAgent({ name: 'front', model: 'gemini-2.5-flash', tools: [
        fails, new Gated([]), new Offline([]), GOOGLE_SEARCH, new AgentTool({ agent: expert }), define('help', () => 'Front'),
        define('handled', () => { throw new Error('down') }), define('astray', (_, { actions }) => { actions.transferToAgent = 'nobody' }) ] });
      const runner = new InMemoryRunner({ agent, appName: 'app', plugins: [new Net('net')] });
      const { id } = await runner.sessionService.createSession({ appName: 'app', userId: 'u', state: { user: 'Ana', tier: 'plain' } });
      for await (const event of runner.runAsync({ userId: 'u', sessionId: id, newMessage: { parts: [{ text: 'Hi' }] } })) console.log(event);
    }`;
  const { play, outcome, gates } = await start({ agent: { ...agent, export: 'main' }, tools, start: { tier: 'gold' } });
  expect(await gates()).toEqual({
    fails: [],
    pay: ['verified'],
    expert: [],
    help: [],
    'expert.help': [],
    handled: [],
    astray: [],
  });
  expect(await play('fails')).toMatchObject({
    start: { user: 'Ana', tier: 'gold' },
    failure: { message: 'threw: no such order', at: { line: 4 } },
  });
  expect(await outcome({ tool: 'fails', args: { id: 4 } })).toContain('its schema refuses the arguments (id: ');
  expect(await outcome('pay')).toMatch(/^gate-closed/);
  expect(await outcome({ set: { verified: true } }, 'pay')).toEqual({ paid: 'Ana' });
  expect([await outcome('help'), await outcome('expert.help')]).toEqual(['Front', 'Expert']);
  expect(await outcome({ tool: 'expert', args: { request: 'Check it' } })).toEqual({ request: 'Check it' });
  expect(await outcome('handled')).toEqual({ retry: true });
  expect(await outcome('astray')).toContain('there is no agent "nobody"');
});

test.each([
  ['ts', 'seat', []],
  ['cjs', 'seat', []],
  ['ts', 'seat_number', ['fact-lost seat', 'key-never-written seat_number']],
])('an agent in a .%s file whose package holds %s', async (extension, key, findings) => {
  const imports =
    extension === 'ts' ? IMPORTS : IMPORTS.replace(/import (.*?) from (.*?);/g, 'const $1 = require($2);');
  const source = `${imports}
    const choose = new FunctionTool({ name: 'choose', description: '', parameters: z.object({ seat: z.string() }),
      execute({ seat }, { state }) { state.set('seat', seat) } });
    const transfer = new FunctionTool({ name: 'transfer', description: '', execute: (_, { state }) => ({ package: { seat: state.get('${key}') } }) });
    ${extension === 'ts' ? 'export const ' : 'exports.'}rootAgent = new LlmAgent({ name: 'front', model: 'gemini-2.5-flash', tools: [choose],
      subAgents: [new LlmAgent({ name: 'desk', tools: [transfer] })] });`;
  const module = `agent/desk.${extension}`;
  expect(
    await findingsFor({
      agent: { ...agent, module: `../${module}` },
      tools: '',
      files: { [module]: source },
      journeys: {
        call: [
          { tool: 'choose', args: { seat: '14C' } },
          { tool: 'transfer_to_agent', args: { agentName: 'desk' } },
          'transfer',
        ],
      },
      questions: { seat: { ask: 'Which seat?', fact: 'seat' } },
      explore: { runs: 20 },
    }),
  ).toEqual(findings);
});
