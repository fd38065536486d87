import { expect, test } from 'vitest';
import { scanProject } from './project.js';

/** Each route as `line from > to, tool, history, kind`. The source's first line is 0. */
function routesOf(source: string): string[] {
  return scanProject(source).routes.map(({ line, from, to, tool = '-', history = '?', kind }) =>
    [`${line - 1} ${from} > ${to}`, tool, Object(history).last ?? history, kind].filter(Boolean).join(', '),
  );
}

test('OpenAI Agents: handoffs, those added later, and agents as tools', () => {
  expect(
    routesOf(`import { Agent, handoff } from '@openai/agents';
      const make = (name) => new Agent({ name });
      const faq = make('FAQ Agent'), seats = make('Seats'), lookup = make('Lookup');
      const triage = Agent.create({ name: 'Triage', tools: [lookup.asTool({ toolName: 'look up' })], handoffs: [
        faq,
        handoff(seats, { inputFilter: (data) => data, toolNameOverride: 'to_seats' }),
      ] });
      faq.handoffs = [triage];
      for (const agent of [seats, lookup]) agent.handoffs.push(process.env.FAQ ? faq : triage);`),
  ).toEqual([
    '7 FAQ Agent > Triage, transfer_to_Triage, all',
    '8 Seats > FAQ Agent, transfer_to_FAQ_Agent, all',
    '8 Seats > Triage, transfer_to_Triage, all',
    '8 Lookup > FAQ Agent, transfer_to_FAQ_Agent, all',
    '8 Lookup > Triage, transfer_to_Triage, all',
    '4 Triage > FAQ Agent, transfer_to_FAQ_Agent, all',
    '5 Triage > Seats, to_seats, filtered',
    '3 Triage > Lookup, look_up, none, delegate',
  ]);
});

test('a list that is replaced is gone, and a realtime handoff applies no filter', () => {
  expect(
    routesOf(`import { handoff } from '@openai/agents'; import { RealtimeAgent } from '@openai/agents/realtime';
      const a = new RealtimeAgent({ name: 'a' }), b = new RealtimeAgent({ name: 'b' });
      const c = new RealtimeAgent({ name: 'c', handoffs: [a] });
      c.handoffs = [handoff(b, { inputFilter: (data) => data })];`),
  ).toEqual(['3 c > b, transfer_to_b, all']);
});

test('a target that the source does not fix is left out', () => {
  expect(
    routesOf(`import { Agent } from '@openai/agents'; import { other } from 'elsewhere';
      const all = { a: new Agent({ name: 'a' }), b: new Agent({ name: 'b' }) };
      new Agent({ name: 'c', handoffs: [other, all[process.argv[2]], new Agent({ name: process.env.NAME }), all.b] });`),
  ).toEqual(['2 c > b, transfer_to_b, all']);
});

test('LiveKit: the history is what the receiver is built with', () => {
  expect(
    routesOf(`import { llm, voice } from '@livekit/agents';
      class Billing extends voice.Agent { constructor(chatCtx) { super({ instructions: '', chatCtx }); } }
      const survey = new voice.Agent({ instructions: '' });
      class Intake extends voice.Agent {
        constructor() { super({ id: 'front', tools: {
          bare: llm.tool({ execute: async () => llm.handoff({ agent: new Billing() }) }),
          whole: llm.tool({ execute: async () => llm.handoff({ agent: new Billing(this.chatCtx) }) }),
          cut: llm.tool({ execute: async () => llm.handoff({ agent: new Billing(this.chatCtx.copy().truncate(4)) }) }),
          built: llm.tool({ execute: async () => llm.handoff({ agent: new Billing(summarise(this.chatCtx)) }) }),
          end: llm.tool({ execute: async (_, { ctx }) => { ctx.session.updateAgent(survey); } }),
        } }); }
        async onEnter() { this.session.updateAgent(survey); }
      }`),
  ).toEqual([
    '5 front > Billing, bare, none',
    '6 front > Billing, whole, all',
    '7 front > Billing, cut, 4',
    '8 front > Billing, built, filtered',
    '9 front > survey, end, none',
    '11 front > survey, -, none',
  ]);
});

test('LiveKit: a receiver that the session holds is found through a shared helper', () => {
  expect(
    routesOf(`import { llm, voice } from '@livekit/agents';
      class Desk extends voice.Agent { async onEnter() { await this.updateChatCtx(earlier()); } }
      const go = (name, ctx) => llm.handoff({ agent: ctx.userData.agents[name] });
      const pay = llm.tool({ name: 'pay', execute: async (_, { ctx }) => go('till', ctx) });
      const any = llm.tool({ name: 'any', execute: async ({ name }, { ctx }) => go(name, ctx) });
      const agents = { door: new Desk({ id: 'door', tools: [pay, any] }), till: new Desk({ id: 'till' }) };
      new voice.AgentSession({ userData: { agents } });`),
  ).toEqual(['3 door > till, pay, filtered']);
});

test('LiveKit: an agent with no id, class or variable goes by its factory', () => {
  expect(
    routesOf(`import { Agent, handoff, tool } from '@livekit/agents';
      const survey = () => Agent.create({ tools: [tool({ name: 'on', execute: () => handoff({ agent: weather() }) })] });
      function weather() { return Agent.create({ tools: [tool({ name: 'back', execute: () => handoff({ agent: survey() }) })] }); }`).sort(),
  ).toEqual(['1 survey > weather, on, none', '2 weather > survey, back, none']);
});

test('LangGraph: commands of nodes and of their tools, and declared ends', () => {
  expect(
    routesOf(`import { Command, END, StateGraph } from '@langchain/langgraph'; import { createAgent, tool } from 'langchain';
      const to = (goto) => tool(() => new Command({ goto, graph: Command.PARENT }), { name: 'to_' + goto });
      const sales = createAgent({ tools: [to('support')] }), support = createAgent({ tools: [to('sales')] });
      new StateGraph(State)
        .addNode('triage', (state) => new Command({ goto: state.paid ? 'support' : END }), { ends: ['support', 'sales', END] })
        .addNode('sales', sales.graph)
        .addNode('support', (state) => support.invoke(state))
        .addNode('free', (state) => new Command({ goto: state.next }));`),
  ).toEqual([
    '4 triage > support, triage, ?',
    '4 triage > sales, -, ?',
    '1 sales > support, to_support, ?',
    '1 support > sales, to_sales, ?',
  ]);
});

test('LangGraph: a swarm', () => {
  expect(
    routesOf(`import { createReactAgent } from '@langchain/langgraph/prebuilt';
      import { createHandoffTool, createSwarm } from '@langchain/langgraph-swarm';
      const hotels = createReactAgent({ name: 'Hotels', tools: [] });
      const flights = createReactAgent({ name: 'Flights', tools: [createHandoffTool({ agentName: 'Hotels' })] });
      createSwarm({ agents: [flights, hotels] });`),
  ).toEqual(['3 Flights > Hotels, transfer_to_hotels, all']);
});

test('ADK: sub-agents and their ways back, a tool that transfers, and an agent as a tool', () => {
  expect(
    routesOf(`import { AgentTool, FunctionTool, LlmAgent } from '@google/adk';
      const bills = new LlmAgent({ name: 'bills', includeContents: 'none', disallowTransferToPeers: true });
      const faults = new LlmAgent({ name: 'faults', disallowTransferToParent: true });
      const pay = new FunctionTool({ name: 'pay', execute: (_, context) => { context.actions.transferToAgent = 'bills'; } });
      const search = new AgentTool({ agent: new LlmAgent({ name: 'search' }) });
      new LlmAgent({ name: 'root', subAgents: [bills, faults], tools: [pay, search] });`),
  ).toEqual([
    '5 root > bills, transfer_to_agent, none',
    '5 root > faults, transfer_to_agent, all',
    '5 bills > root, transfer_to_agent, all',
    '5 faults > bills, transfer_to_agent, none',
    '3 root > bills, pay, none',
    '5 root > search, search, none, delegate',
  ]);
});

test('Mastra: an agent’s agents are delegates, and the app’s are not', () => {
  expect(
    routesOf(`import { Mastra } from '@mastra/core'; import { Agent } from '@mastra/core/agent';
      const bills = new Agent({ id: 'billing', name: 'Billing desk' });
      const front = new Agent({ id: 'front', agents: { bills } });
      new Mastra({ agents: { front, bills } });`),
  ).toEqual(['2 front > billing, agent-bills, ?, delegate']);
});
