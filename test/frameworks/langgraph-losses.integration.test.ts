import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { check } from '../../harness/index.js';
import { agentFiles, listed } from '../support/agent.js';
import { OLDER, PACKAGES, project } from '../support/project.js';

const DESK = 'POST https://desk.example/tickets';

/** What the graphs are built from. `find` notes an order, and `transfer` is a node, or the tool in `transferTool`. */
const PARTS = `import * as lg from '@langchain/langgraph'; import { ToolNode } from '@langchain/langgraph/prebuilt';
  import { tool } from '@langchain/core/tools'; import { AIMessage, ToolMessage } from '@langchain/core/messages'; import { z } from 'zod';
  const { Annotation, Command, MemorySaver, MessagesAnnotation: Bare, Send, START, StateGraph } = lg;
  const stateWith = (more) => Annotation.Root({ ...Bare.spec, ...more });
  const State = stateWith({ order: Annotation() });
  const post = async (order, why) => {
    const { ok } = await fetch('https://desk.example/tickets', { method: 'POST', body: JSON.stringify({ call: 'CA-3071', order, why }) });
    if (!ok) throw new Error('refused');
    return {};
  };
  const reply = ({ toolCall }) => [new ToolMessage({ content: 'ok', tool_call_id: toolCall.id })];
  const finding = (run) => tool(run, { name: 'find', description: 'd', schema: z.object({ id: z.string() }) });
  const find = finding(({ id }, run) => new Command({ update: { order: id, messages: reply(run) } }));
  const bare = (name, run) => tool(run, { name, description: 'd', schema: z.object({}) });
  const transferTool = tool(({ why }) => post(lg.getCurrentTaskInput().order, why), { name: 'transfer', description: 'd', schema: z.object({ why: z.string().optional() }) });
  const transfer = (state) => post(state.order);
  const line = (state, nodes, options) => nodes.reduce(
    (graph, [name, ...rest], at) => graph.addNode(name, ...rest).addEdge(nodes[at - 1]?.[0] ?? START, name), new StateGraph(state)).compile(options);
  const using = (...tools) => ['tools', new ToolNode(tools)];
  const agentOf = (state, tools, options) => line(state, [using(...tools)], options);
  const leaving = (front, options) => new StateGraph(State).addNode('front', front, { ends: ['transfer'] })
    .addNode('transfer', transfer).addEdge(START, 'front').compile(options);
  const saver = () => ({ checkpointer: new MemorySaver() });`;

/** Takes the SDK's own loop through the same turns. Each turn is one call of a model's. */
const LOOP = `import { AIMessage } from '@langchain/core/messages'; import { graph } from './agent/desk.mjs';
  globalThis.fetch = async (_, { body }) => (console.log(JSON.parse(body).order ?? 'nothing'), { ok: true });
  for (const [name, args] of JSON.parse(process.argv[2]))
    await graph.invoke({ messages: [new AIMessage({ content: '', tool_calls: [{ id: name, name, args }] })] }, { configurable: { thread_id: '1' } });`;

const FIND = { tool: 'find', args: { id: 'ZK-4471' } };
const TWO_TURNS = [FIND, { customer: 'It is late.' }, { tool: 'transfer', args: { why: 'late' } }];

interface Case {
  /** The graph, given one of the twins. */
  graph(twin: string): string;
  twins: [broken: string, sound: string];
  cause: string;
  steps?: unknown[];
  fact?: string;
  /** The tools that the real loop's model calls, one in each turn. */
  calls?: string[];
  isAlsoOlder?: true;
}

const CASES: Record<string, Case> = {
  "a node's input schema": {
    graph: (input) => `line(State, [using(find), ['transfer', transfer, { input: ${input} }]])`,
    twins: ['Bare', 'State'],
    cause: 'the input schema of transfer leaves order out',
    fact: 'find(id)',
    isAlsoOlder: true,
  },
  "a key that only another node's input declares": {
    graph: (state) => `line(${state}, [using(find), ['note', () => ({}), { input: State }], ['transfer', transfer]])`,
    twins: ['Bare', 'State'],
    cause: 'the input schema of transfer leaves order out',
  },
  "a subgraph's output schema": {
    graph: (output) =>
      `line(State, [['front', agentOf({ stateSchema: State, output: ${output} }, [find])], ['transfer', transfer]])`,
    twins: ['Bare', 'State'],
    cause: 'the output schema of the subgraph front leaves order out',
  },
  "a subgraph's input schema": {
    graph: (input) =>
      `line(State, [using(find), ['desk', line({ stateSchema: State, input: ${input} }, [['transfer', transfer]])]])`,
    twins: ['Bare', 'State'],
    cause: 'the input schema of desk leaves order out',
  },
  'a parent that lacks the key of two subgraphs': {
    graph: (state) =>
      `line(${state}, [['front', agentOf(State, [find])], ['desk', line(State, [['transfer', transfer]])]])`,
    twins: ['Bare', 'State'],
    cause: 'the state of the outermost graph has no key order',
  },
  'an update beside a Send': {
    graph: (args) => `leaving(agentOf(State, [finding(({ id }) =>
      new Command({ graph: Command.PARENT, goto: [new Send('transfer', ${args})], update: { order: id } }))]))`,
    twins: ['{}', '{ order: id }'],
    cause: 'ToolNode drops the update of find',
    isAlsoOlder: true,
  },
  "a router's Send": {
    graph: (
      args,
    ) => `new StateGraph(State).addNode(...using(find)).addNode('transfer', transfer).addEdge(START, 'tools')
      .addConditionalEdges('tools', (state) => new Send('transfer', ${args}), ['transfer']).compile()`,
    twins: ['{ messages: state.messages }', 'state'],
    cause: 'the Send to transfer is its whole input, and lacks order',
  },
  'Command.PARENT': {
    graph: (update) => `leaving(line(State, [using(find),
      ['pass', (state) => new Command({ graph: Command.PARENT, goto: 'transfer', update: ${update} })]]))`,
    twins: ['{}', '{ order: state.order }'],
    steps: [FIND, 'pass', 'transfer'],
    cause: 'pass leaves by Command.PARENT',
    isAlsoOlder: true,
  },
  'a store that is not compiled in': {
    graph: (
      options,
    ) => `line(State, [using(finding(async ({ id }, { store }) => (await store?.put(['chat'], 'order', { id }), 'ok'))),
      ['transfer', async (_, { store }) => post((await store?.get(['chat'], 'order'))?.value.id)]], ${options})`,
    twins: ['{}', '{ store: new lg.InMemoryStore() }'],
    cause: 'find uses the store, and the graph has none',
    fact: 'find(id)',
  },
  'an untracked key': {
    graph: (order) =>
      `agentOf(new lg.StateSchema({ messages: lg.MessagesValue, order: ${order} }), [find, transferTool], saver())`,
    twins: ['new lg.UntrackedValue()', 'z.string().optional()'],
    steps: TWO_TURNS,
    calls: ['find', 'transfer'],
    cause: 'no checkpoint saves order',
  },
  'an ephemeral key': {
    graph: (nodes) => `line(stateWith({ order: () => new EphemeralValue() }), [using(find), ${nodes}]);
      import { EphemeralValue } from '@langchain/langgraph/channels'`,
    twins: ["['note', () => ({})], ['transfer', transfer]", "['transfer', transfer]"],
    cause: 'the channel of order is emptied',
  },
  "a subgraph's own key, in the next turn": {
    graph: (options) => `line(Bare, [['front', agentOf(State, [find, transferTool], ${options})]], saver())`,
    twins: ['{}', '{ checkpointer: true }'],
    steps: TWO_TURNS,
    calls: ['find', 'transfer'],
    cause: 'the state of the outermost graph has no key order',
  },
};

async function outcomeOf({ steps = [FIND, 'transfer'], fact = 'order' }, graph, sdks = PACKAGES, files = {}) {
  const made = project(
    agentFiles({
      agent: { framework: 'langgraph', module: '../agent/desk.mjs' },
      tools: '',
      files: { 'agent/desk.mjs': `${PARTS}\nexport const graph = ${graph};`, 'loop.mjs': LOOP, ...files },
      backend: { [DESK]: { status: 201, json: {} } },
      journeys: { call: steps },
      handoff: { tool: 'transfer', package: { request: DESK } },
      questions: { order: { ask: 'Which order?', fact } },
    }),
    sdks,
  );
  const report = await check({ cwd: made.dir, update: true });
  return { dir: made.dir, findings: listed(report), text: JSON.stringify(report.findings) };
}

/** The order that the desk gets from the SDK's own loop. */
function realOf(cwd, calls) {
  const turns = JSON.stringify(calls.map((name) => [name, name === 'find' ? FIND.args : {}]));
  return execFileSync(process.execPath, ['loop.mjs', turns], { cwd, env: {}, encoding: 'utf8' });
}

const all = Object.entries(CASES).flatMap(([name, each]) => [
  [name, each, PACKAGES] as const,
  ...(each.isAlsoOlder ? [[`${name}, in version 0.4`, each, OLDER] as const] : []),
]);

test.each(all)("%s loses the fact where the SDK's own loop does", async (_, each, sdks) => {
  const { fact = 'order', calls = ['find'] } = each;
  const [broken, sound] = await Promise.all(each.twins.map((twin) => outcomeOf(each, each.graph(twin), sdks)));
  expect([realOf(broken!.dir, calls), broken!.findings]).toEqual(['nothing\n', [`fact-lost ${fact}`]]);
  expect(broken!.text).toContain(each.cause);
  expect([realOf(sound!.dir, calls), sound!.findings]).toEqual(['ZK-4471\n', []]);
});

test("LangGraph's server supplies a store", async () => {
  const each = CASES['a store that is not compiled in']!;
  const { findings } = await outcomeOf(each, each.graph('{}'), PACKAGES, { 'langgraph.json': '{}' });
  expect(findings).toEqual([]);
});

test('a subgraph that has ended has given its parent the fact, before its next run leaves by Command.PARENT', async () => {
  const graph = `leaving(agentOf(State, [find, bare('pass', () => new Command({ graph: Command.PARENT, goto: 'transfer' }))]), saver())`;
  const { dir, findings } = await outcomeOf({ steps: [FIND, 'pass', 'transfer'] }, graph);
  expect([realOf(dir, ['find', 'pass']), findings]).toEqual(['ZK-4471\n', []]);
});

test.each([
  ['agentOf(State, tools)', 'run.state.order', [expect.stringContaining('gives a tool no runtime.state')]],
  ['agentOf(State, tools)', 'run.state?.order', ['fact-lost order']],
  ['agentOf(State, tools)', 'lg.getCurrentTaskInput().order', []],
  ['tools', 'run.state?.order', ['fact-lost order']],
])('in version 0.4, %s whose transfer reads %s', async (graph, order, expected) => {
  const source = `((tools) => ${graph})([find, bare('transfer', (_, run) => post(${order}))])`;
  const { findings, text } = await outcomeOf({}, source, OLDER);
  expect(findings).toEqual(expected);
  expect(text.includes('getCurrentTaskInput()')).toBe(order.includes('?'));
});
