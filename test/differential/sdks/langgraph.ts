import { AGENTS, toolsOf, type Plan, type Sdk } from '../sketch.js';

const printTool = ({ name, schema, body }) =>
  `tool(async ({ value }, { state, store, toolCallId }) => { ${body} return 'ok'; }, { name: '${name}', description: 'd', schema: ${schema} })`;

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

/** The tool with which an agent leaves its subgraph. */
function routeTool(to, { link, carriesState }) {
  const goto = {
    command: `'${to}'`,
    send: `[new Send('${to}', { messages: state.messages, active: '${to}', seat: state.seat, notes: state.notes })]`,
    'send to a node': `[new Send('before_${to}', {})]`,
  }[link];
  const update = `{ ${carriesState ? '...state, ' : ''}active: '${to}' }`;
  const body = `return new Command({ graph: Command.PARENT, goto: ${goto}, update: ${update} });`;
  return goto ? `\n  ${printTool({ name: `to_${to}`, schema: 'z.object({})', body })},` : '';
}

/** An agent's graph of a model and its tools. `options` are those that it is compiled with. */
function graphOf(plan: Plan, name: string, options = '') {
  const { builder, narrows } = plan.settings;
  const transfer = plan.tools.at(-1);
  const hasNode = builder === 'transfer node' && transfer.by === name;
  const own = toolsOf({ ...plan, tools: hasNode ? plan.tools.slice(0, -1) : plan.tools }, name, printTool);
  const tools = `[${own}${routeTool(name === 'front' ? 'back' : 'front', plan.settings)}]`;
  if (builder === 'createAgent')
    return `createAgent({ model: globalThis.MODEL ?? 'openai:gpt-5', stateSchema: State, tools: ${tools}, ${options} }).graph`;
  const schemas = { 'front graph output': 'output: Narrow', 'back graph input': 'input: Narrow' }[`${name} ${narrows}`];
  const node = `.addNode('transfer', async (state, { store }) => { ${transfer.body} return {}; }, { ${narrows === 'node input' ? 'input: Narrow' : ''} })
  .addConditionalEdges('model', (state) => state.messages.at(-1).tool_calls[0]?.name === 'transfer' ? 'transfer' : toolsCondition(state), ['transfer', 'tools', END])
  .addEdge('transfer', 'model')`;
  return `new StateGraph({ stateSchema: State, ${schemas ?? ''} })
  .addNode('model', async ({ messages }) => ({ messages: [await globalThis.MODEL.invoke(messages)] }))
  .addNode('tools', new ToolNode(${tools}))
  ${hasNode ? node : ".addConditionalEdges('model', toolsCondition, ['tools', END])"}
  .addEdge(START, 'model').addEdge('tools', 'model').compile({ ${options} })`;
}

/** The graph that has both agents as its subgraphs. */
function parentOf(plan: Plan, options: string) {
  const { link, narrows } = plan.settings;
  const before = link === 'send to a node' ? 'before_' : '';
  const ends = (to) => (link === 'edge' ? '' : `ends: ['${before}${to}'], `);
  const nodes = AGENTS.map(
    (to) => `.addNode('before_${to}', () => ({ active: '${to}' })).addEdge('before_${to}', '${to}')`,
  );
  const edges =
    link === 'edge'
      ? ".addEdge(START, 'front').addEdge('front', 'back')"
      : ".addConditionalEdges(START, ({ active }) => active ?? 'front', ['front', 'back'])";
  return `new StateGraph(State)
  .addNode('front', front, { ${ends('back')}}).addNode('back', back, { ${ends('front')}${narrows === 'node input' ? 'input: Narrow ' : ''}})
  ${before && nodes.join('')}${edges}.compile({ ${options} })`;
}

/** `Narrow` is the state less `order`. */
export const langgraph: Sdk = {
  framework: 'langgraph',
  runs: 200,
  imports: {
    '@langchain/core/messages': ['ToolMessage'],
    '@langchain/langgraph': [
      ...['Annotation', 'Command', 'END', 'InMemoryStore', 'MemorySaver', 'MessagesAnnotation', 'MessagesValue'],
      ...['ReducedValue', 'START', 'Send', 'StateGraph', 'StateSchema', 'UntrackedValue', 'UntrackedValueChannel'],
    ],
    '@langchain/langgraph/prebuilt': ['ToolNode', 'toolsCondition'],
    langchain: ['createAgent', 'tool'],
  },
  settings: {
    link: ['none', 'edge', 'edge', 'command', 'send', 'send to a node'],
    builder: ['graph', 'transfer node', 'createAgent'],
    notation: ['schema', 'annotation'],
    channel: ['plain', 'plain', 'plain', 'untracked', 'untracked', 'reduced', 'unlisted'],
    narrows: ['nothing', 'node input', 'graph input', 'graph output'],
    carriesState: [true, true, false],
    hasStore: [true, false],
  },
  writes: {
    command: (key) => `return save({ ${key}: next }, toolCallId);`,
    store: (key) => `await store?.put(['chat'], '${key}', { next });`,
    assign: (key) => `state.${key} = next;`,
  },
  read: (key, way) => (way === 'store' ? `(await store?.get(['chat'], '${key}'))?.value.next` : `state.${key}`),
  elsewhere: ['store'],
  remove: (key) => `return save({ ${key}: undefined }, toolCallId);`,
  route(to, { link }) {
    const nodes = link === 'send to a node' ? [`before_${to}`] : [];
    return link === 'edge' ? undefined : { tool: `to_${to}`, args: {}, nodes };
  },
  // The graph batches a store's operations on a timer, so those of two calls come in no fixed order.
  // The calls of one `ToolNode` share a state object, and a check counts an assignment to it as lost all the same.
  isAlone: ({ tool, way }, { builder }) =>
    way === 'store' || way === 'assign' || (tool === 'transfer' && builder === 'transfer node'),
  print(plan) {
    const { link, builder, notation, channel, hasStore } = plan.settings;
    // `createAgent` takes no `Annotation`, and no untracked channel.
    const channels =
      builder === 'createAgent' ? { ...NOTATIONS.schema, untracked: NOTATIONS.schema.plain } : NOTATIONS[notation];
    const { root, others, plain, [channel]: order } = channels;
    const options = `checkpointer: new MemorySaver()${hasStore ? ', store: new InMemoryStore()' : ''}`;
    const subgraphs = link === 'none' ? [] : AGENTS.map((name) => `const ${name} = ${graphOf(plan, name)};\n`);
    return `const fields = { ${others}, active: ${plain}, seat: ${plain} };
const Narrow = ${root}(fields), State = ${order ? `${root}({ ...fields, order: ${order} })` : 'Narrow'};
const save = (update, id) => new Command({ update: { ...update, messages: [new ToolMessage({ content: 'ok', tool_call_id: id })] } });
${subgraphs.join('')}export const agent = ${link === 'none' ? graphOf(plan, 'front', options) : parentOf(plan, options)};`;
  },
  driver: `import { BaseChatModel } from '@langchain/core/language_models/chat_models';
    import { AIMessage } from '@langchain/core/messages';
    export async function play({ load, answer, turns }) {
      let count = 0;
      class Script extends BaseChatModel {
        _llmType() { return 'script' }
        bindTools() { return this }
        async _generate() {
          const calls = answer().map(({ tool, args }) => ({ id: 'c' + ++count, name: tool, args }));
          return { generations: [{ text: '', message: new AIMessage({ content: calls.length > 0 ? '' : 'I see.', tool_calls: calls }) }] };
        }
      }
      const agent = await load({ MODEL: new Script({}) }), config = { configurable: { thread_id: 'chat' }, recursionLimit: 100 };
      for (const _ of turns) await agent.invoke({ messages: [{ role: 'user', content: 'Hello.' }] }, config);
    }`,
};
