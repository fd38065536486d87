import { expect, test } from 'vitest';
import { startAgent } from '../run/support.js';
import { findingsFor } from '../support/agent.js';

const agent = { framework: 'openai-agents' as const, module: '../agent/tools.ts' };
const receiver = { receiver: true as const };
const START = `import { Agent, handoff, tool } from '@openai/agents'; import { z } from 'zod';
import { removeAllTools } from '@openai/agents-core/extensions';
const forget = (given) => ({ ...given, inputHistory: [], preHandoffItems: [] });
const note = (name, key) => tool({ name, description: '', parameters: z.object({ [key]: z.string() }),
  execute(args, { context }) { context[key] = args[key]; return 'Noted' } });
const find = tool({ name: 'find', description: '', parameters: z.object({}),
  execute(_, { context }) { context.order = 'ORD-7731'; return { order: context.order } } });\n`;

async function given(tools, steps, to?) {
  const handoff = { tool: steps.at(-1).tool, to, package: receiver };
  const trace = await (await startAgent({ agent, tools, handoff, journeys: { one: steps } })).run();
  expect(trace.failure).toBeUndefined();
  const { instructions, history } = trace.delivery!.package as { instructions; history };
  return { trace, instructions, lines: history.map(({ role, text }) => `${role} ${text}`) };
}

test.each([
  ['undefined', `'Help'`, []],
  ['removeAllTools', `'Help'`, ['fact-lost order']],
  ['removeAllTools', '({ context }) => `Order ${context.order}`', []],
])('a looked-up fact, with the filter %s and the instructions %s', async (filter, instructions, findings) => {
  const tools = `${START} const billing = new Agent({ name: 'Billing', model: 'gpt-4.1', instructions: ${instructions}, tools: [note('pay', 'sum')] });
    export const triage = new Agent({ name: 'Triage', tools: [find], handoffs: [handoff(billing, { inputFilter: ${filter} })] });`;
  expect(
    await findingsFor({
      agent,
      tools,
      journeys: { bill: [{ customer: 'My bill is wrong' }, 'find', 'transfer_to_Billing'] },
      handoff: { tool: 'transfer_to_Billing', package: receiver },
      questions: { order: { ask: 'Which order?', fact: 'order' } },
      explore: { runs: 15 },
    }),
  ).toEqual(findings);
});

test("a fact that arrives only in the customer's own words is answered, and so is its correction", async () => {
  const tools = `${START} export const triage = new Agent({ name: 'Triage', tools: [note('take', 'order')],
    handoffs: [handoff(new Agent({ name: 'Billing' }), { inputFilter: removeAllTools })] });`;
  const rest = [{ tool: 'take', args: { order: 'ORD-7731' } }, 'transfer_to_Billing'];
  expect(
    await findingsFor({
      agent,
      tools,
      journeys: { written: [{ customer: 'It is ORD-7731' }, ...rest], implied: rest },
      handoff: { tool: 'transfer_to_Billing', package: receiver },
      questions: { order: { ask: 'Which order?', fact: 'order' } },
    }),
  ).toEqual([]);
});

const SHOP = `${START}
const greeter = new Agent({ name: 'Greeter', instructions: 'Greet' });
const checkout = new Agent({ name: 'Checkout', instructions: ({ context }) => 'Charge ' + context.card, handoffs: [greeter] });
export const front = new Agent({ name: 'Front', tools: [note('take_card', 'card')], handoffs: [handoff(checkout, { inputFilter: forget })] });`;

test.each([
  ['Checkout', ['secret-leaked take_card(card)']],
  ['Greeter', []],
])('a card that is secret from %s', async (to, findings) => {
  const steps = [{ tool: 'take_card', args: { card: '4111111111111111' } }, 'transfer_to_Checkout'];
  expect(
    await findingsFor({
      agent,
      tools: SHOP,
      journeys: { pay: to === 'Greeter' ? [...steps, 'transfer_to_Greeter'] : steps },
      handoff: { tool: `transfer_to_${to}`, package: receiver },
      secrets: ['take_card(card)'],
    }),
  ).toEqual(findings);
});

test('callbacks run once, a filter is given this turn apart, and no model or guardrail of the agents is run', async () => {
  const tools = `${START} const never = () => { throw new Error('reached') };
    const rest = { model: { getResponse: never }, inputGuardrails: [{ name: 'relevance', execute: never }] };
    const desk = new Agent({ ...rest, name: 'Desk', outputType: z.object({ a: z.string() }), instructions: ({ context }) => context.log.join() });
    export const front = new Agent({ ...rest, name: 'Front', tools: [note('seat', 'seat'), find], handoffs: [handoff(desk, {
      inputType: z.object({ why: z.string() }), onHandoff({ context }, { why }) { (context.log ??= []).push(why) },
      inputFilter: (given) => ({ ...given, preHandoffItems: [] }) })] });
    front.on('agent_handoff', ({ context }, next) => context.log.push(next.name));`;
  const { trace, instructions, lines } = await given(tools, [
    { tool: 'seat', args: { seat: '14C' } },
    { customer: 'It is late' },
    { tool: 'find' },
    { tool: 'transfer_to_Desk', args: { why: 'late' } },
  ]);
  expect(instructions).toBe('late,Desk');
  expect(lines).toEqual([
    'user seat: 14C',
    'tool seat({"seat":"14C"})',
    'tool Noted',
    'assistant I see.',
    'user It is late',
    'tool transfer_to_Desk({"why":"late"})',
    'tool {"assistant":"Desk"}',
  ]);
  expect(trace.steps[3]).toMatchObject({ writes: { log: ['late', 'Desk'] }, skipped: ['the guardrail relevance'] });
});

test('the agent behind asTool is given only its input', async () => {
  const tools = `${START} const expert = new Agent({ name: 'Expert', model: 'gpt-4.1', instructions: 'Advise' });
    export const front = new Agent({ name: 'Front', tools: [find, expert.asTool({ toolName: 'ask' })] });`;
  const steps = [{ customer: 'Hi' }, { tool: 'find' }, { tool: 'ask', args: { input: 'Is it late?' } }];
  expect(await given(tools, steps)).toMatchObject({ instructions: 'Advise', lines: ['user Is it late?'] });
});

test('a realtime receiver has the whole conversation, whatever the filter', async () => {
  const tools = `${START} import { RealtimeAgent } from '@openai/agents/realtime';
    const desk = new RealtimeAgent({ name: 'Desk', instructions: ({ context }) => 'Heard ' + context.history.length });
    export const front = new RealtimeAgent({ name: 'Front', handoffs: [handoff(desk, { inputFilter: forget })] });`;
  expect(await given(tools, [{ customer: 'Seat 14C' }, { tool: 'transfer_to_Desk' }])).toMatchObject({
    instructions: 'Heard 2',
    lines: ['user Seat 14C', 'tool transfer_to_Desk({})', 'tool {"assistant":"Desk"}'],
  });
});
