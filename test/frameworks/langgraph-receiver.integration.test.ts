import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { startAgent } from '../run/support.js';
import { findingsFor } from '../support/agent.js';

const agent = { framework: 'langgraph' as const, module: '../agent/desk.mjs' };
const handoff = { tool: 'transfer', to: 'billing', package: { receiver: true as const } };
const BILLING =
  "createAgent({ model, stateSchema, middleware: [{ name: 'prompt', stateSchema, wrapModelCall: (request, next) => next({ ...request, systemPrompt: 'Bill ' + request.state.account }) }] }).graph";

/** `update` is what the handoff's command carries. */
const desk = (update: string, billing = BILLING) => ({
  'agent/build.mjs': `import { Annotation, Command, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
    import { createReactAgent } from '@langchain/langgraph/prebuilt';
    import { ToolMessage, createAgent, initChatModel, summarizationMiddleware, tool } from 'langchain'; import { z } from 'zod';
    const stateSchema = z.object({ account: z.string().optional() });
    const reply = (content, { toolCallId }) => new ToolMessage({ content, tool_call_id: toolCallId });
    const find = tool(({ order }, run) => new Command({ update: { account: 'AC-' + order.slice(3), messages: [reply('found', run)] } }),
      { name: 'find', description: 'd', schema: z.object({ order: z.string() }) });
    const transfer = tool((_, run) => new Command({ goto: 'billing', graph: Command.PARENT, update: ${update} }),
      { name: 'transfer', description: 'd', schema: z.object({}) });
    const llm = process.env.IS_REAL ? undefined : await initChatModel('openai:gpt-4.1');
    export const build = (model) => new StateGraph(Annotation.Root({ ...MessagesAnnotation.spec, account: Annotation() }))
      .addNode('front', createAgent({ model, tools: [find, transfer], stateSchema }).graph, { ends: ['billing'] })
      .addNode('billing', ${billing}).addEdge(START, 'front').compile();`,
  'agent/desk.mjs': "import { build } from './build.mjs'; export const graph = build('openai:gpt-4.1');",
});
const WHOLE = "{ account: run.state.account, messages: [...run.state.messages, reply('passed', run)] }";
const FIND = { tool: 'find', args: { order: 'ZK-4471' } };

/** Prints the prompt that the receiver's model gets from the SDK's own loop. */
const LOOP = `import { BaseChatModel } from '@langchain/core/language_models/chat_models'; import { AIMessage } from 'langchain';
  import { build } from './agent/build.mjs';
  const calling = (name, args) => ({ content: '', tool_calls: [{ id: name, name, args }] });
  const script = [{ content: 'I see.' }, calling('find', { order: 'ZK-4471' }), calling('transfer', {})];
  class Scripted extends BaseChatModel {
    _llmType() { return 'scripted' }
    bindTools() { return this }
    async _generate([system, ...messages]) {
      const history = messages.flatMap(({ type, text, tool_calls: [call] = [] }) =>
        call ? { role: 'tool', text: call.name + '(' + JSON.stringify(call.args) + ')' } : { role: { human: 'user', ai: 'assistant' }[type] ?? type, text });
      if (script.length === 0) console.log(JSON.stringify({ instructions: system.text, history }));
      return { generations: [{ text: '', message: new AIMessage(script.shift() ?? 'Done') }] };
    }
  }
  const graph = build(new Scripted({}));
  const { messages } = await graph.invoke({ messages: [['user', 'Hello']] });
  await graph.invoke({ messages: [...messages, ['user', 'It is ZK-4471']] });`;

test.each([
  ['{}', 'Bill undefined'],
  [WHOLE, 'Bill AC-4471'],
])("with the update %s, the receiver is given what the SDK's own loop gives it", async (update, instructions) => {
  const { run, dir } = await startAgent({ agent, handoff, tools: '', files: { ...desk(update), 'loop.mjs': LOOP } });
  const steps = [{ customer: 'Hello' }, { customer: 'It is ZK-4471' }, FIND, { tool: 'transfer' }];
  const { delivery, failure } = await run({ steps });
  const env = { IS_REAL: '1' };
  const real = JSON.parse(execFileSync(process.execPath, ['loop.mjs'], { cwd: dir, env, encoding: 'utf8' }));
  expect(real.instructions).toBe(instructions);
  expect(failure ?? delivery?.package).toEqual(real);
});

const contract = {
  agent,
  handoff,
  tools: '',
  journeys: { bill: [FIND, 'transfer'] },
  questions: { account: { ask: 'Which account?', fact: 'account' } },
};

test("a write that the parent's command leaves out is lost, and the twin that carries it passes exploration", async () => {
  expect(await findingsFor({ ...contract, files: desk('{}') })).toEqual(['fact-lost account']);
  expect(await findingsFor({ ...contract, explore: { runs: 20 }, files: desk(WHOLE) })).toEqual([]);
});

test.each([
  [
    'a node',
    "async ({ messages }) => ({ messages: [await llm.invoke([['system', 'Bill'], ...messages])] })",
    'Bill',
    undefined,
  ],
  ['createReactAgent', "createReactAgent({ llm, tools: [], prompt: 'Bill' })", 'Bill', undefined],
  ['a node with no model', '() => ({})', '', undefined],
  [
    'an agent that summarizes',
    "createAgent({ model, systemPrompt: 'Bill', middleware: [summarizationMiddleware({ model, trigger: { messages: 1 } })] }).graph",
    'Bill',
    ['the middleware SummarizationMiddleware'],
  ],
])('the prompt of %s is read', async (_, billing, instructions, skipped) => {
  const { delivery, steps } = await (await startAgent({ ...contract, files: desk('{}', billing) })).run();
  expect(steps[1]!.skipped).toEqual(skipped);
  expect(delivery?.package).toEqual({ instructions, history: [{ role: 'user', text: 'order: ZK-4471' }] });
});

test.each([
  ["'Help.'", ['fact-lost account']],
  ['`Bill ${state.account}`', []],
])('a router after the tools hands off, to a node whose prompt is %s', async (prompt, finds) => {
  const source = `import { Annotation, Command, END, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
    import { ToolNode } from '@langchain/langgraph/prebuilt';
    import { ToolMessage, initChatModel, tool } from 'langchain'; import { z } from 'zod';
    const model = await initChatModel('openai:gpt-4.1');
    const writing = (name, update) => tool((_, run) => new Command({ update: { ...update, messages: [new ToolMessage({ content: 'ok', tool_call_id: run.toolCallId })] } }),
      { name, description: 'd', schema: z.object({}) });
    export const graph = new StateGraph(Annotation.Root({ ...MessagesAnnotation.spec, account: Annotation(), isBilling: Annotation() }))
      .addNode('front', async (state) => ({ messages: [await model.invoke(state.messages)] }))
      .addNode('tools', new ToolNode([writing('find', { account: 'AC-4471' }), writing('transfer', { isBilling: true })]))
      .addNode('billing', async (state) => ({ messages: [await model.invoke([['system', ${prompt}], ...state.messages])] }))
      .addEdge(START, 'front').addEdge('front', 'tools').addEdge('billing', END)
      .addConditionalEdges('tools', (state) => (state.isBilling ? 'billing' : 'front'), ['billing', 'front']).compile();`;
  const questions = { account: { ask: 'Which account?', fact: 'account' } };
  const journeys = { bill: ['find', 'transfer'] };
  expect(
    await findingsFor({ agent, handoff, journeys, questions, tools: '', files: { 'agent/desk.mjs': source } }),
  ).toEqual(finds);
});

test('neither the messages nor a key that is handed on as it is counts as a write that never ran', async () => {
  expect(await findingsFor({ ...contract, files: desk(WHOLE) }, { advice: true })).toEqual([]);
});

test.each([
  ['is the receiver', handoff],
  ['is only a step', { tool: 'transfer', package: { result: 'update' } }],
])('a step whose node runs an agent is told that a run has no model, if that %s', async (_, given) => {
  const files = desk(WHOLE, '(state) => createAgent({ model, tools: [] }).invoke(state)');
  const journeys = { bill: [FIND, 'billing', 'transfer'] };
  expect(await findingsFor({ ...contract, handoff: given, journeys, files })).toEqual([
    expect.stringContaining('billing threw: it asks a model, and a run has none.'),
  ]);
});
