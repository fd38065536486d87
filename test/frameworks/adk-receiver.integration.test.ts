import { expect, test } from 'vitest';
import { startAgent } from '../run/support.js';
import { findingsFor } from '../support/agent.js';

const agent = { framework: 'adk' as const, module: '../agent/tools.ts' };
const handoffTo = (to, tool = 'transfer_to_agent') => ({ tool, to, package: { receiver: true as const } });
const transfer = (agentName) => ({ tool: 'transfer_to_agent', args: { agentName } });
const START = `import { AgentTool, BaseLlm, FunctionTool, GOOGLE_SEARCH, InMemoryRunner, LlmAgent, LoopAgent, SequentialAgent } from '@google/adk'; import { z } from 'zod';
const model = 'gemini-2.5-flash';
const note = (key) => new FunctionTool({ name: 'take_' + key, description: '', parameters: z.object({ [key]: z.string() }),
  execute(args, { state }) { state.set(key, args[key]); return 'Noted' } });\n`;

test.each([
  [`instruction: 'Help'`, []],
  [`instruction: 'Help', includeContents: 'none'`, ['fact-lost order']],
  [`instruction: 'Help with {order?}', includeContents: 'none'`, []],
])('an order number, for a receiver with %s', async (options, findings) => {
  const tools = `${START} export const rootAgent = new LlmAgent({ name: 'front', model, tools: [note('order')], subAgents: [
    new LlmAgent({ name: 'billing', tools: [note('sum')], ${options} }), new LlmAgent({ name: 'sales' })] });`;
  expect(
    await findingsFor({
      agent,
      tools,
      journeys: { bill: [{ tool: 'take_order', args: { order: 'ORD-7731' } }, transfer('billing')] },
      handoff: handoffTo('billing'),
      questions: { order: { ask: 'Which order?', fact: 'order' } },
      explore: { runs: 15 },
    }),
  ).toEqual(findings);
});

test.each([
  ['checkout', ['secret-leaked card']],
  ['greeter', []],
])('a card that is secret from %s', async (to, findings) => {
  const tools = `${START} export const rootAgent = new LlmAgent({ name: 'front', model, tools: [note('card')], subAgents: [
    new LlmAgent({ name: 'checkout' }), new LlmAgent({ name: 'greeter', includeContents: 'none' })] });`;
  const pay = [{ tool: 'take_card', args: { card: '4111111111111111' } }, transfer('checkout'), transfer('greeter')];
  const found = await findingsFor({ agent, tools, journeys: { pay }, handoff: handoffTo(to), secrets: ['card'] });
  expect(found).toEqual(findings);
});

test("a receiver is given the same as in the SDK's own loop, and its callbacks run once", async () => {
  const tools = `${START} const count = (state, key) => state.set(key, (state.get(key) ?? 0) + 1);
    const escalate = new FunctionTool({ name: 'escalate', description: '', execute(_, { actions }) { actions.transferToAgent = 'desk'; return { ok: true } } });
    const build = (model) => new LlmAgent({ name: 'front', model, tools: [note('seat'), escalate], subAgents: [
      new LlmAgent({ name: 'desk', instruction: 'Seat {seat}, visit {visits}', outputKey: 'answer', tools: [GOOGLE_SEARCH],
        beforeAgentCallback({ state }) { count(state, 'visits') },
        beforeModelCallback({ context, request }) { count(context.state, 'asks'); request.contents.shift() } })] });
    export const rootAgent = build(model);
    export const loop = new FunctionTool({ name: 'loop', description: '', async execute() {
      const parts = [{ functionCall: { name: 'take_seat', args: { seat: '14C' } } }, { text: 'I see.' }, { functionCall: { name: 'escalate', args: {} } }, { text: 'Done' }];
      let last; class Script extends BaseLlm { async *generateContentAsync(request) { last = request; yield { content: { role: 'model', parts: [parts.shift()] } } } }
      const runner = new InMemoryRunner({ agent: build(new Script({ model })), appName: 'app' }), ids = { appName: 'app', userId: 'u', sessionId: 's' };
      await runner.sessionService.createSession(ids);
      for (const text of ['seat: 14C', 'It is late']) for await (const _ of runner.runAsync({ ...ids, newMessage: { role: 'user', parts: [{ text }] } }));
      return { instructions: last.config.systemInstruction, history: last.contents.map(({ role, parts }) => ({ role, text: parts.map(({ text }) => text).join('\\n') })) };
    } });`;
  const one = [{ tool: 'take_seat', args: { seat: '14C' } }, { customer: 'It is late' }, 'escalate'];
  const { run, call } = await startAgent({ agent, tools, journeys: { one }, handoff: handoffTo('desk', 'escalate') });
  const trace = await run();
  expect(trace.failure).toBeUndefined();
  expect(trace.delivery!.package).toEqual(await call('loop'));
  expect(trace.steps[2]!.writes).toEqual({ visits: 1, asks: 1 });
  expect(trace.steps[2]!.discarded).toBeUndefined();
});

test('the agent behind an AgentTool is given its request and the state, and a workflow is met at its first step', async () => {
  const tools = `${START} const step = (name) => new LlmAgent({ name, model, instruction: name + ' for {seat}' });
    const expert = new LoopAgent({ name: 'expert', subAgents: [step('advise')], beforeAgentCallback({ state }) { state.set('asked', true) } });
    export const rootAgent = new LlmAgent({ name: 'front', model, tools: [note('seat'), new AgentTool({ agent: expert })],
      subAgents: [new SequentialAgent({ name: 'refunds', subAgents: [step('check'), step('pay')] })] });`;
  const seat = { tool: 'take_seat', args: { seat: '14C' } };
  const one = [seat, { tool: 'expert', args: { request: 'Is it free?' } }];
  const handoff = { tool: ['expert', 'transfer_to_agent'], package: { receiver: true as const } };
  const { run } = await startAgent({ agent, tools, journeys: { one }, handoff });
  const trace = await run();
  expect(trace.failure).toBeUndefined();
  expect(trace.steps[1]!.writes).toEqual({ asked: true });
  expect(trace.delivery!.package).toEqual({
    instructions: expect.stringContaining('advise for 14C'),
    history: [{ role: 'user', text: 'Is it free?' }],
  });
  expect((await run({ steps: [seat, transfer('refunds')] })).delivery!.package).toMatchObject({
    instructions: expect.stringContaining('check for 14C'),
  });
});
