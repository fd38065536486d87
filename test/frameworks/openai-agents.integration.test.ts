import { expect, test } from 'vitest';
import { startAgent } from '../run/support.js';
import { findingsFor } from '../support/agent.js';

const agent = { framework: 'openai-agents' as const, module: '../agent/tools.ts' };
const IMPORTS = `import { Agent, handoff, tool } from '@openai/agents'; import { z } from 'zod';\n`;

const AIRLINE = `${IMPORTS}
const findBooking = tool({
  name: 'find-booking', description: '',
  parameters: z.object({ code: z.string(), note: z.string().optional(), seat: z.string().nullable(), bags: z.number().default(1),
    legs: z.array(z.object({ to: z.string(), via: z.string().optional() })).optional() }),
  execute(args, { context }) { context.booking = args; return { found: args.code } },
});
const refund = tool({
  name: 'refund', description: '', parameters: z.object({}),
  isEnabled: ({ runContext }) => Boolean(runContext.context.booking),
  execute(_, { context }) { context.refunded = context.booking.code; return 'refunded' },
});
const seats = new Agent({ name: 'Seat desk', tools: [refund] });
const billing = new Agent({ name: 'Billing', handoffs: [seats] });
export const triage = new Agent({ name: 'Triage', tools: [findBooking], handoffs: [handoff(billing, {
  inputType: z.object({ reason: z.string() }),
  isEnabled: ({ runContext }) => Boolean(runContext.context.booking),
  onHandoff({ context }, input) { context.reason = input.reason },
})] });
seats.handoffs.push(triage);
triage.on('agent_tool_end', ({ context }, used, output) => { context.last = used.name + output });
triage.on('agent_handoff', ({ context }, next) => { context.next = next.name });`;

test('an exported agent gives its tools, its handoffs and those of the agents behind them', async () => {
  const { runner, call } = await startAgent({ agent, tools: AIRLINE });
  expect(await runner.describe()).toMatchObject({
    tools: [
      { name: 'find_booking', gates: [] },
      { name: 'transfer_to_Billing', gates: ['booking'] },
      { name: 'transfer_to_Seat_desk', gates: [] },
      { name: 'refund', gates: ['booking'] },
      { name: 'transfer_to_Triage', gates: [] },
    ],
  });
  expect(await call('refund')).toMatch(/^gate-closed/);
});

test("a journey leaves the same context and results as the SDK's own loop", async () => {
  const steps = [
    { tool: 'find_booking', args: { code: 'AB12', legs: [{ to: 'LIS' }] } },
    { tool: 'transfer_to_Billing', args: { reason: 'charged twice' } },
    { tool: 'transfer_to_Seat_desk', args: {} },
    { tool: 'refund', args: {} },
  ];
  // A model in strict mode sends every field.
  const sent = steps.with(0, {
    tool: 'find_booking',
    args: { code: 'AB12', note: null, seat: null, bags: 1, legs: [{ to: 'LIS', via: null }] } as never,
  });
  const loop = `import { Runner } from '@openai/agents'; import { ScriptedModel, functionCall, assistantMessage } from '@openai/agents/testing';
    export const loop = tool({ name: 'loop', description: '', parameters: z.object({}), async execute() {
      const calls = ${JSON.stringify(sent)}.map((step, at) => [functionCall(step.tool, step.args, { callId: 'c' + at })]);
      const model = new ScriptedModel([...calls, [assistantMessage('Done')]]), context = { tier: 'gold' };
      const { history } = await new Runner({ modelProvider: { getModel: () => model } }).run(triage, 'Hello', { context });
      return { context, results: history.filter((item) => item.type === 'function_call_result').map((item) => item.output.text) };
    } });`;
  const { run, call } = await startAgent({ agent, tools: `${AIRLINE}\n${loop}`, start: { tier: 'gold' } });
  const trace = await run({ steps });
  const context = Object.assign({}, trace.start, ...trace.steps.map(({ writes }) => writes));
  const results = trace.steps.map(({ result }) => (typeof result === 'string' ? result : JSON.stringify(result)));
  expect(context).toMatchObject({ refunded: 'AB12', reason: 'charged twice', next: 'Billing' });
  expect(await call('loop')).toEqual({ context, results });
});

test('errors that the SDK would hide from the model are reported', async () => {
  const define = (name: string, rest: string) =>
    `export const ${name} = tool({ name: '${name}', description: '', parameters: z.object({ id: z.string().optional() }), ${rest} });\n`;
  const tools =
    IMPORTS +
    define('throws', `execute() { throw new Error('no such order') }`) +
    define('handled', `errorFunction: () => 'Try later', execute() { throw new Error('down') }`) +
    define('fetches', `errorFunction: () => 'Try later', execute: () => fetch('https://api.example/a')`) +
    `export const route = handoff(new Agent({ name: 'Desk' }), { inputType: z.object({}), onHandoff() { throw new Error('no queue') } });`;
  const { call, run } = await startAgent({ agent, tools });
  expect((await run({ steps: [{ tool: 'throws' }] })).failure).toMatchObject({
    message: 'threw: no such order',
    at: { line: 2 },
  });
  expect(await call('handled')).toBe('Try later');
  expect(await call('handled', { id: 4 })).toContain('its schema refuses the arguments (id: ');
  expect(await call('fetches')).toMatch(/^request-unstubbed/);
  expect(await call('transfer_to_Desk')).toBe('tool-threw: threw: no queue');
});

test('a CommonJS agent uses the SDK as it requires it', async () => {
  const source = `const { tool } = require('@openai/agents'); const { z } = require('zod');
    exports.fails = tool({ name: 'fails', description: '', parameters: z.object({}), execute() { throw new Error('no') } });`;
  const { call } = await startAgent({
    agent: { ...agent, module: '../agent/tools.cjs' },
    tools: '',
    files: { 'agent/tools.cjs': source },
  });
  expect(await call('fails')).toBe('tool-threw: threw: no');
});

test.each([
  ['context.seat', []],
  ['undefined', ['fact-lost seat']],
])('a RealtimeAgent whose package holds %s', async (seat, findings) => {
  const tools = `import { RealtimeAgent, backgroundResult, tool } from '@openai/agents/realtime'; import { z } from 'zod';
    const choose = tool({ name: 'choose', description: '', parameters: z.object({ seat: z.string() }),
      execute({ seat }, { context }) { context.seat = seat; return 'ok' } });
    const transfer = tool({ name: 'transfer', description: '', parameters: z.object({}),
      execute: (_, { context }) => backgroundResult({ package: { turns: context.history.length, seat: ${seat} } }) });
    const desk = new RealtimeAgent({ name: 'Front desk', tools: [transfer] });
    export default [new RealtimeAgent({ name: 'Greeter', tools: [choose], handoffs: [desk] })];`;
  const journeys = { call: [{ tool: 'choose', args: { seat: '14C' } }, 'transfer_to_Front_desk', 'transfer'] };
  expect(
    await findingsFor({ agent, tools, journeys, questions: { seat: { ask: 'Which seat?', fact: 'seat' } } }),
  ).toEqual(findings);
});

const SEAT = { seat: { ask: 'Which seat?', fact: 'choose(seat)' } };
const seatAgent = (save: string, rest: string) => `${IMPORTS}
  const choose = tool({ name: 'choose', description: '', parameters: z.object({ seat: z.string() }), execute({ seat }, run) { ${save} } });
  const transfer = tool({ name: 'transfer', description: '', parameters: z.object({}),
    execute: (_, { context }) => ({ package: { to: 'desk', seat: context.seat } }) });
  ${rest}`;
const choosing = { tool: 'choose', args: { seat: '14C' } };
const asking = { tool: 'ask', args: { input: 'Pass them on' } };

test.each([
  ['', [asking], []],
  ['', [], []],
  ['runOptions: { context: {} }', [asking], ['fact-lost choose(seat)']],
  ['runOptions: { context: {} }', [], ['fact-lost choose(seat)']],
])('the transfer is a tool of the agent behind asTool({ %s }), after %j', async (options, steps, findings) => {
  const tools = seatAgent(
    'run.context.seat = seat',
    `const desk = new Agent({ name: 'Desk', model: 'gpt-4.1', tools: [transfer] });
    export const front = new Agent({ name: 'Front', tools: [choose, desk.asTool({ toolName: 'ask', ${options} })] });`,
  );
  const journeys = { call: [choosing, ...steps, 'transfer'] };
  const internal = { 'ask(input)': 'The model writes it.' };
  expect(await findingsFor({ agent, tools, journeys, questions: SEAT, ...(steps.length > 0 && { internal }) })).toEqual(
    findings,
  );
});

test('the agent behind asTool answers if a mock gave it a model', async () => {
  const tools = `${IMPORTS} import { ScriptedModel, assistantMessage } from '@openai/agents/testing';
    const desk = new Agent({ name: 'Desk', model: new ScriptedModel([[assistantMessage('Row 14')]]) });
    export const front = new Agent({ name: 'Front', tools: [desk.asTool({ toolName: 'ask' })] });`;
  expect(await (await startAgent({ agent, tools })).call('ask', asking.args)).toBe('Row 14');
});

test.each([
  ['Object.assign(run.context, { seat })', []],
  ['run.context = { ...run.context, seat }', ['fact-lost choose(seat)', 'write-discarded seat']],
])('a seat that is saved by %s, and sent in the next turn', async (save, findings) => {
  const tools = seatAgent(save, `export const front = new Agent({ name: 'Front', tools: [choose, transfer] });`);
  const journeys = { call: [{ customer: 'Seat 14C.' }, choosing, { customer: 'Thanks.' }, 'transfer'] };
  expect(await findingsFor({ agent, tools, journeys, questions: SEAT, rules: { 'turn-unrecorded': 'off' } })).toEqual(
    findings,
  );
});

test('a handoff waits for the tools of its reply', async () => {
  const tools = seatAgent(
    'return new Promise((done) => setTimeout(done, 20)).then(() => (run.context.chosen = seat))',
    `const onHandoff = ({ context }) => { context.seat = context.chosen };
    const desk = handoff(new Agent({ name: 'Desk', tools: [transfer] }), { inputType: z.object({}), onHandoff });
    export const front = new Agent({ name: 'Front', tools: [choose], handoffs: [desk] });`,
  );
  const journeys = { call: [{ together: [choosing, 'transfer_to_Desk'] }, 'transfer'] };
  expect(await findingsFor({ agent, tools, journeys, questions: SEAT })).toEqual([]);
});
