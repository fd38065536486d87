import { expect, test } from 'vitest';
import { spokenIn } from '../../harness/notation/effects.js';
import { findingsFor } from '../support/agent.js';
import { sessionOf, start } from './ai-sdk-support.js';

const agent = { framework: 'mastra' as const, module: '../agent/tools.ts' };
const IMPORTS = `import { Mastra } from '@mastra/core'; import { Agent } from '@mastra/core/agent'; import { createTool } from '@mastra/core/tools'; import { RequestContext } from '@mastra/core/request-context'; import { z } from 'zod';\n`;
const DEFINE = `const define = (execute, rest) => createTool({ id: 'an-id', description: 'd', inputSchema: z.object({}), execute, ...rest });
const agentOf = (id, rest) => new Agent({ id, name: id, instructions: 'Help', model: 'openai/gpt-5', ...rest });\n`;

test("a journey leaves the same request context and results as the SDK's own loop", async () => {
  const steps = [
    { tool: 'find_booking', args: { code: ' AB12 ' } },
    { tool: 'agent-seats', args: { prompt: 'A window seat' } },
    { tool: 'choose', args: {} },
    { tool: 'confirm', args: {} },
    { tool: 'transfer', args: {} },
  ];
  const tools = `${IMPORTS}${DEFINE}
    const find = define((args, { requestContext }) => { requestContext.set('booking', args); return { found: args.code, reference: 'R-7' } }, {
      inputSchema: z.object({ code: z.string().trim(), bags: z.number().default(1) }), outputSchema: z.object({ found: z.string() }),
      requestContextSchema: z.object({ tier: z.string() }) });
    const choose = define((_, { requestContext }) => { requestContext.set('seat', '14C'); requestContext.get('log').push('chosen'); return 'ok' });
    const read = () => define((_, { requestContext }) => ({ seat: requestContext.get('seat') ?? null, log: [...requestContext.get('log')] }));
    const build = (model, seen = []) => {
      const hooks = { afterToolCall({ toolName, output }) { if (toolName !== 'agent-seats') seen.push(output) } };
      return agentOf('front', { model, hooks, tools: { 'find booking': find, transfer: read() },
        agents: { seats: agentOf('seats', { model, hooks, description: 'd', tools: { choose, confirm: read() } }) } });
    };
    export const mastra = new Mastra({ agents: { front: build('openai/gpt-5') } });
    export const loop = define(async () => {
      const calls = ${JSON.stringify(steps)}.map(({ tool, args }) => ({ type: 'tool-call', toolCallId: tool, toolName: tool, input: JSON.stringify(args) }));
      const done = { type: 'text', text: 'Done' }, parts = [...calls.slice(0, 4), done, calls[4], done], results = [];
      const model = { specificationVersion: 'v2', provider: 'script', modelId: 'script', supportedUrls: {}, async doGenerate() {
        const part = parts.shift();
        return { content: [part], finishReason: part === done ? 'stop' : 'tool-calls', usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 }, warnings: [] };
      } };
      const requestContext = new RequestContext([['tier', 'gold'], ['log', []]]);
      await build(model, results).generate('Hello', { requestContext });
      return { session: Object.fromEntries([...requestContext.entries()].filter(([key]) => !/mastra/i.test(key))), results };
    });`;
  const { play, outcome } = await start({ agent, tools, start: { tier: 'gold', log: [] } });
  const trace = await play(...steps);
  expect(sessionOf(trace)).toEqual({ tier: 'gold', log: ['chosen'], booking: { code: 'AB12', bags: 1 } });
  expect(trace.steps.map(({ discarded = [] }) => discarded)).toEqual([[], [], ['seat'], [], []]);
  // Any attempt to connect would fail this step.
  expect(await outcome('loop')).toEqual({
    session: sessionOf(trace),
    results: trace.steps.toSpliced(1, 1).map(({ result }) => result),
  });
});

test('an agent that an entry function calls brings its context, toolsets and gates', async () => {
  const tools = `${IMPORTS}${DEFINE}
    const fails = define(() => { throw new Error('no such order') }, { inputSchema: z.object({ id: z.string().optional() }) });
    const speaks = define(async (_, { writer, requestContext }) => {
      await writer.write({ type: 'status', message: 'Hello ' + requestContext.get('user') });
      await writer.custom({ type: 'data-receipt', data: { reference: 'R-7' } });
    }, { requireApproval: true });
    const asks = define((_, { agent }) => agent.resumeData ?? agent.suspend({ question: 'Sure?' }));
    const byRole = (role) => (role === 'owner' ? { close: define(() => 'Closed') } : {});
    export async function main() {
      const expert = agentOf('expert', { description: 'd', tools: { help: define(() => 'Expert') } });
      const front = agentOf('front', { agents: { expert }, tools: ({ requestContext }) => ({
        fails, speaks, asks, help: define(() => 'Front'), promote: define((_, { requestContext }) => requestContext.set('role', 'owner')),
        misshapen: define(() => ({ pin: '4417' }), { outputSchema: z.object({ id: z.string() }) }),
        consults: define(() => expert.generate('Why?').catch(() => '')),
        ...(requestContext.get('verified') && { pay: define(() => 'Paid') }),
        ...(requestContext.get('tier') === 'gold' && { upgrade: define(() => 'Upgraded') }),
        ...byRole(requestContext.get('role')) }) });
      const echo = { description: 'd', inputSchema: z.object({ n: z.number().default(2) }), execute: ({ n }) => n };
      const reply = await front.stream('Hi', { requestContext: new RequestContext([['user', 'Ana']]), toolsets: { extra: { echo } } });
      for await (const text of reply.textStream) console.log(text);
    }`;
  const { play, outcome, gates } = await start({ agent: { ...agent, export: 'main' }, tools });
  expect(await gates()).toMatchObject({ fails: [], pay: ['verified'], upgrade: [], 'agent-expert': [] });
  expect((await play('fails')).failure).toMatchObject({ message: 'threw: no such order', at: { line: 5 } });
  expect(await outcome({ tool: 'fails', args: { id: 4 } })).toMatch(/^tool-threw: .*input validation failed.* id: /);
  expect(await outcome('misshapen')).toMatch(/^tool-threw: .*output validation failed(?!.*4417)/);
  expect(await outcome('consults')).toContain('it asks a model');
  expect(spokenIn(await play('speaks'))).toEqual(['Hello Ana', 'R-7']);
  expect(await outcome('asks')).toEqual({ question: 'Sure?' });
  expect(await outcome('asks', { tool: 'asks', args: { resumeData: { sure: true } } })).toEqual({ sure: true });
  expect(await outcome('upgrade')).toMatch(/^gate-closed/);
  expect(await outcome({ set: { tier: 'gold' } }, 'upgrade')).toBe('Upgraded');
  expect(await outcome('promote', 'close')).toBe('Closed');
  expect([await outcome('help'), await outcome('expert.help'), await outcome('echo')]).toEqual(['Front', 'Expert', 2]);
});

test.each([
  ['ts', 'seat', []],
  ['cjs', 'seat', []],
  ['ts', 'seat_number', ['fact-lost seat', 'key-never-written seat_number']],
])('an agent in a .%s file whose package holds %s', async (extension, key, findings) => {
  const imports =
    extension === 'ts' ? IMPORTS : IMPORTS.replace(/import (.*?) from (.*?);/g, 'const $1 = require($2);');
  const source = `${imports}
    const chooseSeat = createTool({ id: 'choose-seat', description: 'd', inputSchema: z.object({ seat: z.string() }),
      execute: async ({ seat }, { requestContext }) => requestContext.set('seat', seat) });
    const transfer = createTool({ id: 'to-person', description: 'd', inputSchema: z.object({}),
      execute: async (_, { requestContext }) => ({ package: { seat: requestContext.get('${key}') } }) });
    const front = new Agent({ id: 'front', name: 'Front', instructions: 'Help', model: 'openai/gpt-5', tools: { choose: chooseSeat, transfer } });
    ${extension === 'ts' ? 'export const ' : 'exports.'}mastra = new Mastra({ agents: { front } });`;
  const module = `agent/desk.${extension}`;
  expect(
    await findingsFor({
      agent: { ...agent, module: `../${module}` },
      tools: '',
      files: { [module]: source },
      journeys: { call: [{ tool: 'choose', args: { seat: '14C' } }, 'transfer'] },
      questions: { seat: { ask: 'Which seat?', fact: 'seat' } },
      explore: { runs: 20 },
    }),
  ).toEqual(findings);
});

test('stores, loggers and providers need not be installed, and a tool that uses a store is stopped', async () => {
  const tools = `${IMPORTS}${DEFINE}
    import { openai } from '@ai-sdk/openai'; import { LibSQLStore } from '@mastra/libsql';
    import { PinoLogger } from '@mastra/loggers'; import { Memory } from '@mastra/memory';
    const logs = define((_, { mastra }) => { mastra.getLogger().info('a'); return mastra.getAgent('front').name });
    const recalls = define(async (_, { memory }) => { try { return await memory.getWorkingMemory({}) } catch { return null } });
    const storage = new LibSQLStore({ url: 'file:desk.db' });
    const front = agentOf('front', { model: openai('gpt-5'), memory: new Memory({ storage }), tools: { logs, recalls } });
    export const mastra = new Mastra({ agents: { front }, storage, logger: new PinoLogger({ level: 'info' }) });`;
  const { outcome } = await start({ agent, tools });
  expect(await outcome('logs')).toBe('front');
  expect(await outcome('recalls')).toContain('it uses "@mastra/memory", and a run opens no database');
});
