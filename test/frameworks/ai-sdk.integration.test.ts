import { describe, expect, test } from 'vitest';
import { spokenIn } from '../../harness/notation/effects.js';
import { findingsOn, sessionOf, start, startOn } from './ai-sdk-support.js';

const agent = { framework: 'ai-sdk' as const, module: '../agent/tools.ts' };
const IMPORTS = `import { ToolLoopAgent, createUIMessageStream, generateObject, generateText, jsonSchema, stepCountIs, streamText, tool, wrapLanguageModel } from 'ai';
import { openai } from '@ai-sdk/openai'; import { z } from 'zod';\n`;
const questions = { seat: { ask: 'Which seat?', fact: 'seat' } };
const journeys = { call: [{ tool: 'choose', args: { seat: '14C' } }, 'transfer'] };

describe.each([5, 6, 7])('version %i', (version) => {
  const context = version < 7 ? 'experimental_context' : 'context';
  const given = (names: string[]) =>
    version < 7 ? 'experimental_context: session' : `toolsContext: { ${names.map((name) => `${name}: session`)} }`;

  test("a journey leaves the same session and results as the SDK's own loop", async () => {
    const steps = [
      { tool: 'find_booking', args: { code: ' AB12 ' } },
      { tool: 'refund', args: {} },
      { tool: 'to_person', args: { reason: 'charged twice' } },
    ];
    const tools = `${IMPORTS}
      const findBooking = tool({ inputSchema: z.object({ code: z.string().trim(), bags: z.number().default(1) }),
        execute(args, { ${context}: session }) { session.booking = args; session.log.push(session.tier); return { found: args.code } } });
      const refund = tool({ inputSchema: jsonSchema({ type: 'object', properties: {} }), needsApproval: () => false,
        async *execute(_, { ${context}: session }) { yield 'Refunding'; delete session.hold; yield structuredClone(session).booking.code } });
      const chat = (model, session) => generateText({ model, prompt: 'Hello', stopWhen: stepCountIs(9), ${given(['find_booking', 'refund'])},
        tools: { find_booking: findBooking, refund, to_person: tool({ inputSchema: z.object({ reason: z.string() }) }), loop },
        prepareStep: () => (session.booking ? undefined : { activeTools: ['find_booking', 'loop'] }),
        onStepFinish({ toolCalls }) { session.last = toolCalls[0].toolName } });
      const fresh = () => ({ tier: 'gold', hold: true, log: [] });
      const loop = tool({ inputSchema: z.object({}), async execute() {
        const calls = ${JSON.stringify(steps)}, offered = [], session = fresh();
        const model = { specificationVersion: 'v2', provider: 'script', modelId: 'script', supportedUrls: {}, async doGenerate({ tools }) {
          const { tool, args } = calls.shift();
          offered.push(tools.map(({ name }) => name).includes('refund'));
          return { content: [{ type: 'tool-call', toolCallId: tool, toolName: tool, input: JSON.stringify(args) }], finishReason: 'tool-calls', usage: {}, warnings: [] };
        } };
        const { steps } = await chat(model, session);
        return { session, offered, results: steps.map((step) => step.toolResults[0]?.output ?? step.toolCalls[0].input) };
      } });
      export const entry = () => chat(openai('gpt-5'), fresh());`;
    const { play, outcome, gates } = await startOn(version, { agent: { ...agent, export: 'entry' }, tools });
    const trace = await play(...steps);
    expect(sessionOf(trace)).toEqual({
      tier: 'gold',
      log: ['gold'],
      booking: { code: 'AB12', bags: 1 },
      last: 'to_person',
    });
    expect(trace.steps.map((_, at) => spokenIn(trace, at))).toEqual([[], ['Refunding'], []]);
    expect(await gates()).toEqual({ find_booking: [], refund: ['booking'], to_person: ['booking'], loop: [] });
    // Any attempt to connect would fail this step.
    expect(await outcome('loop')).toEqual({
      session: sessionOf(trace),
      offered: [false, true, true],
      results: trace.steps.map(({ result }) => result),
    });
  });

  test.each([
    ['ts', 'seat', []],
    ['cjs', 'seatNumber', ['fact-lost seat', 'key-never-written seatNumber']],
  ])('an agent in a .%s file whose package holds %s', async (extension, key, findings) => {
    const Agent = version === 5 ? 'Experimental_Agent' : 'ToolLoopAgent';
    const named = IMPORTS.replace('ToolLoopAgent', Agent);
    const imports = extension === 'ts' ? named : named.replace(/import (.*?) from (.*?);/g, 'const $1 = require($2);');
    const source = `${imports}
      const choose = tool({ inputSchema: z.object({ seat: z.string() }), execute({ seat }, { ${context}: session }) { session.seat = seat } });
      const transfer = tool({ inputSchema: z.object({}), execute: (_, { ${context}: session }) => ({ package: { seat: session.${key} } }) });
      ${extension === 'ts' ? 'export const ' : 'exports.'}desk = new ${Agent}({ model: openai('gpt-5'), tools: { choose, transfer } });`;
    const module = `agent/desk.${extension}`;
    const made = { agent: { ...agent, module: `../${module}` }, tools: '', files: { [module]: source } };
    expect(await findingsOn(version, { ...made, journeys, questions })).toEqual(findings);
  });
});

test('exported tools go by their keys in a map, and what the loop would hide is reported', async () => {
  const tools = `${IMPORTS}
    const none = z.object({});
    export const lookUp = tool({ inputSchema: z.object({ id: z.string() }), execute() { throw new Error('no such order') } });
    export const summarise = tool({ inputSchema: none, execute: () => generateText({ model: wrapLanguageModel({ model: openai('gpt-5'), middleware: [] }), prompt: 'a' }) });
    export const fallsBack = tool({ inputSchema: none, async execute() { try { await generateText({ model: 'openai/gpt-5', prompt: 'a' }) } catch { return '' } } });
    export const copied = tool({ inputSchema: none, contextSchema: z.object({ user: z.string(), notes: z.any().optional() }),
      execute(_, { context }) { context.seat = '14C'; context.notes.push('kept') } });
    export const orders = { look_up: lookUp, search: openai.tools.webSearch() };
    export const returns = { look_up: tool({ inputSchema: none, execute: () => 'a return' }) };`;
  const { play, outcome, gates } = await start({ agent, tools });
  expect(Object.keys(await gates())).toEqual(['look_up', 'returns.look_up', 'copied', 'fallsBack', 'summarise']);
  expect((await play({ tool: 'look_up', args: { id: 'A' } })).failure).toMatchObject({
    message: 'threw: no such order',
    at: { line: 5 },
  });
  expect(await outcome('look_up')).toContain('its schema refuses the arguments (id: ');
  expect(await outcome('returns.look_up')).toBe('a return');
  expect(await outcome('summarise')).toContain('it asks a model');
  expect(await outcome('fallsBack')).toContain('it asks a model');
  expect(await outcome('copied')).toContain('its contextSchema refuses the session (user: ');
  const trace = await play({ set: { user: 'Ana', notes: [] } }, 'copied');
  expect([sessionOf(trace), trace.steps[1]!.discarded]).toEqual([{ user: 'Ana', notes: ['kept'] }, ['seat']]);
});

test("tools that exist only in a route's call speak through its stream, and keep their contexts apart", async () => {
  const tools = `${IMPORTS}
    class Booking { #code = 'AB12'; seat = null; choose(seat) { this.seat = seat + this.#code } }
    async function POST() {
      const { object } = await generateObject({ model: openai('small'), prompt: 'a', schema: z.object({ intent: z.enum(['seats', 'bags']) }) });
      const booking = new Booking(), none = z.object({});
      const peek = tool({ inputSchema: none, execute: (_, { context }) => ({ seat: context.seat }) });
      return createUIMessageStream({ execute({ writer }) {
        const choose = tool({ inputSchema: none, execute(_, { context }) {
          context.choose('14C');
          for (const delta of ['Seat ', booking.seat]) writer.write({ type: 'text-delta', id: 'a', delta });
          writer.write({ type: 'data-receipt', data: { reference: 'R-7' } });
        } });
        writer.merge(streamText({ model: openai(object.intent), messages: [], tools: { choose, peek, apart: peek, pay: peek },
          toolsContext: { choose: booking, peek: booking, apart: { seat: null }, pay: booking },
          toolApproval: { peek: 'user-approval', pay: () => ({ type: 'denied', reason: 'Closed' }) } }).toUIMessageStream());
      } });
    }
    void new Promise((resolve) => setTimeout(resolve, 50)).then(POST);`;
  const { play } = await start({ agent, tools });
  const trace = await play('choose', 'peek', 'apart', 'pay');
  const { steps, failure } = trace;
  expect(failure).toBeUndefined();
  expect(steps[0]!.writes).toEqual({ seat: '14CAB12' });
  expect(spokenIn(trace, 0)).toEqual(['R-7', 'Seat 14CAB12']);
  expect(steps.slice(1).map(({ result }) => result)).toEqual([
    { seat: '14CAB12' },
    { seat: null },
    { type: 'execution-denied', reason: 'Closed' },
  ]);
});

test('agents that an entry function builds and never exports are found, though it fails on the reply', async () => {
  const tools = `${IMPORTS}
    const says = (text) => tool({ inputSchema: z.object({}), execute: (_, { context }) => text + context.user });
    export async function main() {
      new ToolLoopAgent({ id: 'billing', model: openai('a'), tools: { help: says('Billing, ') } });
      const front = new ToolLoopAgent({ id: 'front', model: openai('a'), tools: { help: says('Front, ') },
        prepareCall: ({ options, ...rest }) => ({ ...rest, toolsContext: { help: { user: options.name } } }) });
      const { textStream } = await front.stream({ prompt: 'Hello', options: { name: 'Ana' } });
      for await (const text of textStream) JSON.parse(text);
    }`;
  const { play } = await start({
    agent: { ...agent, export: 'main' },
    tools,
    journeys: { call: ['front.help'] },
    handoff: { tool: 'front.help' },
  });
  const { steps } = await play('help', 'front.help', 'billing.help');
  expect(steps.map(({ result }) => result)).toEqual(['Front, Ana', 'Front, Ana', 'Billing, Ana']);
});

test("a factory's tools may close over the session", async () => {
  const tools = `${IMPORTS}
    export const createTools = ({ state }) => ({
      choose: tool({ inputSchema: z.object({ seat: z.string() }), execute({ seat }) { state.seat = seat } }),
      transfer: tool({ inputSchema: z.object({}), execute: () => ({ package: { seat: state.seat } }) }),
    });`;
  const made = { agent: { ...agent, export: 'createTools' }, tools, journeys, questions, explore: { runs: 20 } };
  expect(await findingsOn(7, made)).toEqual([]);
});

test('a context that is a map is the session too, and a client in it stays out of the record', async () => {
  const tools = `${IMPORTS} import { EventEmitter } from 'node:events';
    const session = new Map([['user', 'Ana'], ['bus', new EventEmitter()]]);
    const choose = tool({ inputSchema: z.object({}), execute(_, { context }) { context.set('seat', '14C'); return session.get('bus').emit('a') } });
    await generateText({ model: 'openai/gpt-5', prompt: 'Hello', tools: { choose }, toolsContext: { choose: session } });`;
  const trace = await (await start({ agent, tools })).play('choose');
  expect([sessionOf(trace), trace.steps[0]!.result]).toEqual([{ user: 'Ana', seat: '14C' }, false]);
});
