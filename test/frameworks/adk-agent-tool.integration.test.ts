import { expect, test } from 'vitest';
import { spokenIn } from '../../harness/notation/effects.js';
import { startAgent } from '../run/support.js';
import { checkAgent, listed } from '../support/agent.js';

const agent = { framework: 'adk' as const, module: '../agent/tools.ts' };
const START = `import { AgentTool, BaseLlm, BasePlugin, FunctionTool, InMemoryRunner, LlmAgent } from '@google/adk'; import { z } from 'zod';
const define = (name, shape, execute) => new FunctionTool({ name, description: '', parameters: z.object(shape), execute });\n`;

/** Three agents, each behind a tool of the one before. Every `read` gives what its agent can see. */
const NESTED = `${START}
  const forget = ({ tool, args, context: { invocationContext: { sessionService, userId, session } } }) =>
    args.request === 'afresh' ? sessionService.deleteSession({ appName: tool.name, userId, sessionId: session.id }) : undefined;
  const level = (name, model, inner) => new LlmAgent({ name, model, beforeToolCallback: forget,
    beforeAgentCallback({ state }) { if (name !== 'shop') state.set(name, state.get(name, 0) + 1); else state.set('temp:day', 1) },
    tools: [...(inner ? [new AgentTool({ agent: inner })] : []),
      define(name + '_write', { key: z.string(), value: z.string() }, ({ key, value }, { state }) => void state.set(key, value)),
      define(name + '_push', {}, (_, { state }) => { const list = state.get('list', []); list.push(name); state.set('list', list) }),
      define(name + '_read', {}, (_, { state, invocationContext: { appName, session } }) => {
        const seen = JSON.parse(JSON.stringify({ appName, state: state.toRecord(), calls: session.events.flatMap(({ content }) => content?.parts[0].functionCall?.name ?? []) }));
        reads.push(seen);
        return seen;
      })] });
  class Stamp extends BasePlugin {
    async beforeAgentCallback({ callbackContext }) { callbackContext.state.set('greeted', true) }
    async beforeToolCallback({ tool, toolContext }) { toolContext.state.set('stamped', tool.name) }
  }
  const reads = [];
  const build = (modelOf) => new InMemoryRunner({ appName: 'app', plugins: [new Stamp('stamp')],
    agent: level('shop', modelOf('shop'), level('desk', modelOf('desk'), level('expert', modelOf('expert')))) });
  export const runner = build(() => 'gemini-2.5-flash');
  export const loop = define('loop', { steps: z.any() }, async ({ steps }) => {
    const ownerOf = ({ tool }) => ({ desk: 'shop', expert: 'desk' })[tool] ?? tool?.split('_')[0];
    const real = build((name) => new (class extends BaseLlm { async *generateContentAsync() {
      const step = steps[0] && ownerOf(steps[0]) === name && steps.shift();
      yield { content: { role: 'model', parts: [step ? { functionCall: { name: step.tool, args: step.args ?? {} } } : { text: 'Done' }] } };
    } })({ model: 'script' }));
    const ids = { appName: 'app', userId: 'u', sessionId: 's' };
    await real.sessionService.createSession(ids);
    do for await (const _ of real.runAsync({ ...ids, newMessage: { role: 'user', parts: [{ text: 'Hello' }] } }));
    while (steps.shift());
    return reads;
  });`;

/** `desk_write:key=value`, `desk:request`, a bare tool, or `/` for the customer's next turn. */
function stepOf(text) {
  if (text === '/') return { customer: 'One more thing' };
  const [, tool, key, value] = /^(\w+)(?::([^=]+))?(?:=(.+))?$/.exec(text)!;
  return { tool: tool!, args: value ? { key, value } : tool!.includes('_') ? {} : { request: key ?? 'Go' } };
}

test("each agent sees the same state and calls as in the SDK's own loop", async () => {
  const { run, call } = await startAgent({ agent, tools: NESTED });
  for (const journey of [
    'shop_write:a=1 shop_write:temp:t=1 desk desk_read shop_read',
    'shop_write:a=1 desk shop_write:a=2 shop_write:user:b=2 desk desk_read desk_write:a=3 desk_read shop_read',
    'shop_write:temp:t=1 desk desk_write:temp:t=2 desk_write:temp:u=2 desk_read shop_read desk desk_read',
    'shop_write:a=1 desk desk_write:b=2 expert expert_write:c=3 expert_write:temp:t=3 expert_read desk_read shop_read',
    'desk shop_write:a=1 desk expert expert_write:c=3 desk_write:b=2 expert expert_read shop_read desk desk_read',
    'desk shop_write:a=1 desk:afresh desk_read',
    'shop_push desk shop_push desk desk_read / shop_push desk desk_read desk_push shop_read',
    'shop_write:temp:t=1 shop_read / shop_read shop_write:temp:t=2 shop_read',
  ]) {
    const steps = journey.split(' ').map(stepOf);
    const trace = await run({ steps: steps as never });
    expect(trace.failure).toBeUndefined();
    const reads = trace.steps.filter((_, at) => steps[at]!.tool?.endsWith('_read')).map(({ result }) => result);
    expect({ journey, reads }).toEqual({ journey, reads: await call('loop', { steps }) });
  }
});

test('a journey that leaves out an AgentTool is given the same state as one that calls it', async () => {
  const { run } = await startAgent({ agent, tools: NESTED });
  const stateAfter = async (journey) =>
    Object((await run({ steps: journey.split(' ').map(stepOf) })).steps.at(-1)!.result).state;
  const state = await stateAfter('shop_write:a=1 expert_write:b=2 shop_write:a=3 expert_read');
  expect(state).toMatchObject({ a: '1', b: '2', expert: 2 });
  expect(state).toEqual(
    await stateAfter('shop_write:a=1 desk expert expert_write:b=2 shop_write:a=3 desk expert expert_read'),
  );
});

const shop = (key, wiring) => `${START}
  const save = define('save', { order: z.string() }, ({ order }, { state }) => void state.set('${key}', order));
  const transfer = define('transfer', {}, (_, { state }) => ({ package: { to: 'desk', order: state.get('${key}') } }));
  export const desk = new LlmAgent({ name: 'desk', tools: [transfer] });
  export const shop = new LlmAgent({ name: 'shop', ${wiring} });`;
const AS_TOOL = 'tools: [save, new AgentTool({ agent: desk })]';
const AS_SUB_AGENT = 'tools: [save], subAgents: [desk]';
const save = (order) => ({ tool: 'save', args: { order } });
const [first, second, desk] = [save('ZK-4471'), save('QM-9082'), { tool: 'desk', args: { request: 'Go' } }];
const COPIED = "transfer reads an AgentTool's session, which was copied at its first call, before order was saved";

test.each([
  ['saved before the first call', 'order', AS_TOOL, [first, desk], undefined, undefined],
  ['saved after it', 'order', AS_TOOL, [desk, first, desk], 'fact-lost', COPIED],
  ['changed after it', 'order', AS_TOOL, [first, desk, second, desk], 'fact-wrong', COPIED],
  ['temporary', 'temp:order', AS_TOOL, [first, desk], 'fact-lost', 'which passes no temp: key in or out'],
  ['temporary, for a sub-agent', 'temp:order', AS_SUB_AGENT, [first], undefined, undefined],
  ['temporary, a turn later', 'temp:order', AS_SUB_AGENT, [first, { customer: 'Yes' }], 'fact-lost', 'a later turn'],
  [
    'temporary, in a live call',
    'temp:order',
    `model: 'gemini-live-2.5-flash', ${AS_SUB_AGENT}`,
    [first, { customer: 'Yes' }],
    undefined,
    undefined,
  ],
])('an order that is %s', async (_, key, wiring, steps, rule, cause) => {
  const report = await checkAgent({
    agent,
    tools: shop(key, wiring),
    journeys: { call: [...steps, 'transfer'] },
    questions: { order: { ask: 'Which order?', fact: key } },
    internal: wiring === AS_TOOL ? { 'desk(request)': 'The model writes it.' } : {},
    rules: { 'turn-unrecorded': 'off' },
  });
  expect(listed(report)).toEqual(rule ? [`${rule} ${key}`] : []);
  if (cause) expect(report.findings[0]!.message).toContain(cause);
});

test.each([
  [AS_TOOL, ['fact-wrong order']],
  [AS_SUB_AGENT, []],
])('exploration, where an agent has %s', async (wiring, findings) => {
  const report = await checkAgent({
    agent,
    tools: shop('order', wiring),
    journeys: { call: [first, 'transfer'] },
    questions: { order: { ask: 'Which order?', fact: 'order' } },
    explore: { runs: 30 },
  });
  expect(listed(report)).toEqual(findings);
});

test("what a callback answers for an AgentTool's agent is not said to the customer", async () => {
  const tools = `${START} const closed = (name) => new LlmAgent({ name, beforeAgentCallback: () => ({ parts: [{ text: name + ' is closed' }] }) });
    export const shop = new LlmAgent({ name: 'shop', tools: [new AgentTool({ agent: closed('desk') })], subAgents: [closed('sales')] });`;
  const { run } = await startAgent({ agent, tools });
  const trace = await run({ steps: [desk, { tool: 'transfer_to_agent', args: { agentName: 'sales' } }] });
  expect(spokenIn(trace)).toEqual(['sales is closed']);
});
