import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { spokenIn } from '../../harness/notation/effects.js';
import type { Trace } from '../../harness/model/run.js';
import { startAgent } from '../run/support.js';
import { findingsFor } from '../support/agent.js';

const agent = { framework: 'langgraph' as const, module: '../agent/tools.ts' };
const IMPORTS = `import { tool } from '@langchain/core/tools'; import { ToolMessage } from '@langchain/core/messages';
import { Annotation, Command, END, MessagesAnnotation, START, StateGraph, getCurrentTaskInput, interrupt } from '@langchain/langgraph';
import { ToolNode, createReactAgent } from '@langchain/langgraph/prebuilt'; import { z } from 'zod';
const define = (name, shape, run) => tool(run, { name, description: name, schema: z.object(shape) });
const save = (update, { toolCallId }) =>
  new Command({ update: { ...update, messages: [new ToolMessage({ content: 'saved', tool_call_id: toolCallId })] } });\n`;

const sessionOf = ({ start, steps }: Trace) => Object.assign({}, start, ...steps.map(({ writes }) => writes));

const SHOP = `${IMPORTS}
import { createAgent, createMiddleware } from 'langchain';
import { ReducedValue, StateSchema } from '@langchain/langgraph';
const tools = [
  define('find', { id: z.string(), count: z.number().default(1) }, (args, runtime) =>
    save({ order: { ...args, extra: 1 }, notes: 'found', unlisted: 1 }, runtime)),
  define('assign', {}, (_, { state }) => { state.reason = 'lost'; state.order.count++; return { seen: state.reason } }),
  define('note', {}, (_, runtime) => save({ notes: runtime.context.user + ' ' + getCurrentTaskInput().order.id }, runtime)),
  define('refund', {}, (_, runtime) => save({ refund: interrupt({ order: runtime.state.order.id }) }, runtime)),
];
const stateSchema = new StateSchema({
  tier: z.string().default('basic'), reason: z.string().optional(), refund: z.string().optional(),
  order: z.object({ id: z.string(), count: z.number() }).optional(),
  notes: new ReducedValue(z.array(z.string()).default(() => []), { inputSchema: z.string(), reducer: (all, one) => [...all, one] }),
});
export const build = (model, more) => createAgent({ model, tools, stateSchema, contextSchema: z.object({ user: z.string() }), ...more });
export const shop = build('openai:gpt-4.1');`;

test("a journey leaves the same state and results as the SDK's own loop", async () => {
  const calls = [
    { tool: 'find', args: { id: 'A1' } },
    ...['assign', 'note', 'refund'].map((tool) => ({ tool, args: {} })),
  ];
  const loop = `import { fakeModel } from '@langchain/core/testing'; import { AIMessage } from '@langchain/core/messages';
    import { Command, MemorySaver } from '@langchain/langgraph'; import { build } from './agent/shop.mjs';
    const model = fakeModel();
    for (const { tool, args } of ${JSON.stringify(calls)}) model.respondWithTools([{ name: tool, args, id: tool }]);
    const shop = build(model.respond(new AIMessage('Done')), { checkpointer: new MemorySaver() });
    const config = { context: { user: 'Ana' }, configurable: { thread_id: '1' } };
    const paused = await shop.invoke({ messages: 'Hello' }, config);
    const { messages, ...state } = await shop.invoke(new Command({ resume: 'granted' }), config);
    const results = messages.filter(({ type }) => type === 'tool').map(({ content }) => content);
    console.log(JSON.stringify({ state, results: results.toSpliced(3, 0, { interrupt: paused.__interrupt__[0].value }) }));`;
  const { run, dir } = await startAgent({
    agent: { ...agent, module: '../agent/shop.mjs' },
    tools: '',
    start: { context: { user: 'Ana' } },
    files: { 'agent/shop.mjs': SHOP, 'loop.mjs': loop },
  });
  const trace = await run({ steps: [...calls, { tool: 'resume', args: { value: 'granted' } }] });
  const { context, ...state } = sessionOf(trace);
  expect(trace.failure).toBeUndefined();
  expect([context, state]).toEqual([
    { user: 'Ana' },
    { tier: 'basic', order: { id: 'A1', count: 2 }, notes: ['found', 'Ana A1'], refund: 'granted' },
  ]);
  expect(trace.steps.map(({ discarded }) => discarded)).toEqual([
    ['unlisted'],
    ['reason'],
    undefined,
    undefined,
    undefined,
  ]);
  const real = JSON.parse(execFileSync(process.execPath, ['loop.mjs'], { cwd: dir, env: {}, encoding: 'utf8' }));
  expect(real).toEqual({ state, results: trace.steps.map(({ result }) => result) });
});

test('errors that the loop would hide are reported, and middleware and models are as in production', async () => {
  const tools = `${IMPORTS} import { createAgent, createMiddleware } from 'langchain'; import { ChatOpenAI } from '@langchain/openai';
    const model = new ChatOpenAI({ model: 'gpt-4.1' });
    const guard = createMiddleware({ name: 'guard', wrapToolCall: (request, handler) =>
      request.toolCall.name === 'guarded' && !interrupt('Sure?') ? new ToolMessage({ content: 'no', tool_call_id: request.toolCall.id }) : handler(request) });
    export const first = createAgent({ model, middleware: [guard], tools: [define('guarded', {}, () => 'done')] });
    export const second = createReactAgent({ llm: model, tools: [
      define('throws', { id: z.string().optional() }, () => { throw new Error('no such order') }),
      define('sums', {}, () => model.invoke('Sum up').catch(() => 'nothing')),
      define('speaks', {}, (_, { writer }) => { writer('One moment'); return 'ok' }),
    ] });`;
  const { call, run, runner } = await startAgent({ agent, tools });
  expect(await runner.describe()).toMatchObject({
    tools: ['guarded', 'throws', 'sums', 'speaks'].map((name) => ({ name })),
  });
  expect(await call('throws')).toBe('tool-threw: threw: no such order');
  expect(await call('throws', { id: 4 })).toContain('its schema refuses the arguments (id: ');
  expect(await call('sums')).toContain('it asks a model');
  expect(spokenIn(await run({ steps: [{ tool: 'speaks' }] }))).toEqual(['One moment']);
  for (const [value, result] of [
    [true, 'done'],
    [false, 'no'],
  ] as const) {
    const { steps } = await run({ steps: [{ tool: 'guarded' }, { tool: 'resume', args: { value } }] });
    expect(steps.map((step) => step.result)).toEqual([{ interrupt: 'Sure?' }, result]);
  }
});

test("a subgraph's command reaches its parent, and messages stay out of the session", async () => {
  const tools = `${IMPORTS}
    const Parent = Annotation.Root({ ...MessagesAnnotation.spec, topic: Annotation() });
    const pass = define('pass', { topic: z.string() }, ({ topic }) =>
      new Command({ goto: 'desk', graph: Command.PARENT, update: { topic, messages: getCurrentTaskInput().messages } }));
    const help = (text) => define('help', {}, () => text);
    const sub = (...tools) => createReactAgent({ llm: () => {}, tools });
    export const front = sub(pass, help('front'));
    export const graph = new StateGraph(Parent)
      .addNode('front', front, { ends: ['desk', 'back'] }).addNode('back', sub(help('back')))
      .addNode('desk', (state) => { state.topic += '!'; return { ...state, messages: [{ role: 'assistant', content: state.messages[0].content }] } })
      .addEdge(START, 'front').compile();`;
  const { run } = await startAgent({ agent, tools, start: { messages: [{ role: 'user', content: 'Hi' }] } });
  const trace = await run({
    steps: [
      { tool: 'help' },
      { tool: 'back.help' },
      { tool: 'help' },
      { tool: 'pass', args: { topic: 'bill' } },
      { tool: 'desk' },
    ],
  });
  expect(trace.steps.map(({ result }) => result)).toEqual([
    'front',
    'back',
    'back',
    { goto: ['desk'], update: { topic: 'bill' } },
    { topic: 'bill!' },
  ]);
  expect([...spokenIn(trace), ...trace.steps.flatMap(({ discarded = [] }) => discarded)]).toEqual(['Hi']);
  expect(sessionOf(trace)).toEqual({ topic: 'bill!' });
});

test.each([
  ['state.label', []],
  ["'unknown'", ['fact-lost order']],
])('a graph of nodes that pauses with %s, explored along its edges', async (label, findings) => {
  const tools = `${IMPORTS} import { ChatAnthropic } from '@langchain/anthropic';
    const llm = new ChatAnthropic();
    export default new StateGraph(Annotation.Root({ order: Annotation(), label: Annotation() }))
      .addNode('classify', async () => { await llm.withStructuredOutput({}).invoke('Which?') })
      .addNode('collect', () => ({}))
      .addNode('describe', ({ order }) => ({ label: 'Order ' + order }))
      .addNode('transfer', (state) => { interrupt({ about: ${label} }) })
      .addEdge(START, 'classify').addEdge('classify', 'collect')
      .addConditionalEdges('collect', ({ order }) => (order ? 'describe' : END)).addEdge('describe', 'transfer');`;
  expect(
    await findingsFor({
      agent,
      tools,
      explore: { runs: 40 },
      journeys: { call: [{ tool: 'collect', args: { order: 'ZK-4471' } }, 'describe', 'transfer'] },
      handoff: { tool: 'transfer', package: { result: 'interrupt' } },
      questions: { order: { ask: 'Which order?', fact: 'order' } },
      internal: { label: 'made from the order' },
    }),
  ).toEqual(findings);
});

test.each([
  ['runtime.state.order', []],
  ['null', ['fact-lost order']],
])('a CommonJS agent whose package holds %s', async (order, findings) => {
  const source = `const { tool } = require('langchain'); const { z } = require('zod'); const { ChatOpenAI } = require('@langchain/openai');
    const { Command } = require('@langchain/langgraph');
    const find = tool(({ id }) => new Command({ update: { order: id } }), { name: 'find', schema: z.object({ id: z.string() }) });
    const transfer = tool((_, runtime) => ({ package: { to: 'desk', order: ${order} } }), { name: 'transfer', schema: z.object({}) });
    module.exports = { tools: [find, transfer], model: new ChatOpenAI().bindTools([find]) };`;
  expect(
    await findingsFor({
      agent: { ...agent, module: '../agent/tools.cjs' },
      tools: '',
      files: { 'agent/tools.cjs': source },
      journeys: { call: [{ tool: 'find', args: { id: 'ZK-4471' } }, 'transfer'] },
      questions: { order: { ask: 'Which order?', fact: 'order' } },
    }),
  ).toEqual(findings);
});

test('a promised graph, whose nodes run an agent, a graph and a writer of their own', async () => {
  const tools = `${IMPORTS} import { pushMessage } from '@langchain/langgraph'; import { AIMessage } from '@langchain/core/messages';
    import { initChatModel } from 'langchain/chat_models/universal';
    const State = Annotation.Root({ ...MessagesAnnotation.spec, order: Annotation(), answer: Annotation() });
    async function build() {
      const llm = await initChatModel('openai:gpt-4.1');
      const orders = createReactAgent({ llm, stateSchema: State, tools: [define('find', { id: z.string() }, ({ id }, runtime) => save({ order: id }, runtime))] });
      const inner = new StateGraph(State).addNode('ask', ({ order }) => ({ answer: interrupt(order) })).addEdge(START, 'ask').compile();
      return new StateGraph(State)
        .addNode('orders', (state) => orders.invoke(state))
        .addNode('approve', (state) => inner.invoke(state))
        .addNode('greet', (_, config) => { pushMessage(new AIMessage({ id: '1', content: 'Hello' }), config) })
        .addEdge(START, 'orders').addEdge('orders', 'approve').addEdge('approve', 'greet').compile();
    }
    export const graph = build();`;
  const { run, call } = await startAgent({ agent, tools });
  const trace = await run({
    steps: [{ tool: 'find', args: { id: 'A1' } }, { tool: 'approve' }, { tool: 'resume' }, { tool: 'greet' }],
  });
  expect(trace.failure).toBeUndefined();
  expect(trace.steps[1]!.result).toEqual({ interrupt: 'A1' });
  expect(sessionOf(trace)).toEqual({ order: 'A1', answer: true });
  expect(spokenIn(trace)).toEqual(['Hello']);
  expect(await call('greet', { ordr: 'A1' })).toContain(`the graph's state has no key "ordr"`);
});

test('a tool that assigns to its copy of the state loses the write', async () => {
  const tools = `${IMPORTS}
    export const find = define('find', { id: z.string() }, ({ id }, runtime) => { runtime.state.order = id; return 'ok' });
    export const transfer = define('transfer', {}, (_, { state }) => ({ package: { to: 'desk', order: state.order } }));`;
  const journeys = { call: [{ tool: 'find', args: { id: 'ZK-4471' } }, 'transfer'] };
  expect(
    await findingsFor({ agent, tools, journeys, questions: { order: { ask: 'Which order?', fact: 'find(id)' } } }),
  ).toEqual(['fact-lost find(id)', 'write-discarded order']);
});
