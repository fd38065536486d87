import { toolsOf, type Sdk } from '../sketch.js';

const printTool = ({ name, schema, body }) =>
  `tool(async ({ value }, { state, store, toolCallId }) => { ${body} return 'ok'; }, { name: '${name}', description: 'd', schema: ${schema} })`;
const stored = (key) => `(await store?.get(['chat'], '${key}'))?.value.next`;

/** How each notation writes a state, and each kind of channel. */
const NOTATIONS = {
  annotation: {
    root: 'Annotation.Root',
    others: '...MessagesAnnotation.spec, notes: Annotation({ reducer: (_, next) => next, default: () => [] })',
    plain: 'Annotation()',
    reduced: 'Annotation({ reducer: (old, next) => old ?? next })',
    untracked: 'new UntrackedValueChannel()',
  },
  schema: {
    root: 'new StateSchema',
    others: 'messages: MessagesValue, notes: z.array(z.string()).default(() => [])',
    plain: 'z.string().nullish()',
    reduced: 'new ReducedValue(z.string().nullish(), { reducer: (old, next) => old ?? next })',
    untracked: 'new UntrackedValue(z.string().nullish())',
  },
};

/** Each agent is a subgraph of a model and its tools. `Narrow` is the state less `order`. */
export const langgraph: Sdk = {
  framework: 'langgraph',
  runs: 120,
  imports: {
    '@langchain/core/messages': ['ToolMessage'],
    '@langchain/core/tools': ['tool'],
    '@langchain/langgraph': [
      ...['Annotation', 'Command', 'END', 'InMemoryStore', 'MemorySaver', 'MessagesAnnotation', 'MessagesValue'],
      ...['ReducedValue', 'START', 'Send', 'StateGraph', 'StateSchema', 'UntrackedValue', 'UntrackedValueChannel'],
    ],
    '@langchain/langgraph/prebuilt': ['ToolNode', 'toolsCondition'],
  },
  settings: {
    link: ['edge', 'edge', 'command', 'send'],
    notation: ['annotation', 'schema'],
    channel: ['plain', 'plain', 'untracked', 'untracked', 'reduced', 'unlisted'],
    narrows: ['nothing', 'nothing', 'node input', 'graph input', 'graph output'],
    carriesState: [true, true, false],
    hasStore: [true, false],
  },
  writes: {
    command: (key) => `return save({ ${key}: next }, toolCallId);`,
    store: (key) => `await store?.put(['chat'], '${key}', { next });`,
    assign: (key) => `state.${key} = next;`,
  },
  read: (key, way) =>
    ({ store: stored(key), any: `state.${key}, stored_${key}: ${stored(key)}` })[way] ?? `state.${key}`,
  remove: (key) => `return save({ ${key}: undefined }, toolCallId);`,
  route: (to, { link }) => (link === 'edge' ? undefined : { tool: `to_${to}`, args: {} }),
  print(plan) {
    const { link, notation, channel, narrows, carriesState, hasStore } = plan.settings;
    const { root, others, plain, [channel]: order } = NOTATIONS[notation];
    const routeTool = (to) => {
      if (link === 'edge') return '';
      const update = `{ ${carriesState ? '...state, ' : ''}active: '${to}' }`;
      const goto = link === 'send' ? `[new Send('${to}', { messages: state.messages, seat: state.seat })]` : `'${to}'`;
      const body = `return new Command({ graph: Command.PARENT, goto: ${goto}, update: ${update} });`;
      return `\n  ${printTool({ name: `to_${to}`, schema: 'z.object({})', body })},`;
    };
    const edges =
      link === 'edge'
        ? ".addEdge(START, 'front').addEdge('front', 'back')"
        : ".addConditionalEdges(START, ({ active }) => active ?? 'front', ['front', 'back'])";
    const ends = (to) => (link === 'edge' ? '' : `ends: ['${to}'], `);
    return `const fields = { ${others}, active: ${plain}, seat: ${plain} };
const Narrow = ${root}(fields), State = ${order ? `${root}({ ...fields, order: ${order} })` : 'Narrow'};
const save = (update, id) => new Command({ update: { ...update, messages: [new ToolMessage({ content: 'ok', tool_call_id: id })] } });
const agentOf = (schemas, tools) => new StateGraph({ stateSchema: State, ...schemas })
  .addNode('model', async ({ messages }) => ({ messages: [await globalThis.MODEL.invoke(messages)] }))
  .addNode('tools', new ToolNode(tools))
  .addEdge(START, 'model').addConditionalEdges('model', toolsCondition, ['tools', END]).addEdge('tools', 'model').compile();
const front = agentOf({ ${narrows === 'graph output' ? 'output: Narrow' : ''} }, [${toolsOf(plan, 'front', printTool)}${routeTool('back')}]);
const back = agentOf({ ${narrows === 'graph input' ? 'input: Narrow' : ''} }, [${toolsOf(plan, 'back', printTool)}${routeTool('front')}]);
export const agent = new StateGraph(State)
  .addNode('front', front, { ${ends('back')}}).addNode('back', back, { ${ends('front')}${narrows === 'node input' ? 'input: Narrow ' : ''}})
  ${edges}
  .compile({ checkpointer: new MemorySaver()${hasStore ? ', store: new InMemoryStore()' : ''} });`;
  },
  driver: `import { AIMessage } from '@langchain/core/messages';
    export async function play({ load, answer, turns }) {
      let count = 0;
      const MODEL = { async invoke() {
        const calls = answer().map(({ tool, args }) => ({ id: 'c' + ++count, name: tool, args }));
        return new AIMessage({ content: calls.length > 0 ? '' : 'I see.', tool_calls: calls });
      } };
      const agent = await load({ MODEL }), config = { configurable: { thread_id: 'chat' }, recursionLimit: 100 };
      for (const _ of turns) await agent.invoke({ messages: [{ role: 'user', content: 'Hello.' }] }, config);
    }`,
};
