import { describe, expect, it } from 'vitest';
import { byTool, keys, scanProject } from './project.js';

describe('frameworks', () => {
  it('plain', () => {
    const result = scanProject(`export const tools = [
      { name: 'save', execute(args, context) { context.memory.set('port', args.port); context.state.day = args.day; } },
      { name: 'recap', execute: (_, { memory, state, send }) => send(memory.get('port') + state.day) },
      { name: 'hang_up', execute(_, context) { context.send('Goodbye.'); } },
    ];`);
    expect(byTool(result, 'writes')).toEqual({ save: ['day', 'port'], recap: [], hang_up: [] });
    expect(byTool(result, 'reads')).toEqual({ save: [], recap: ['day', 'port'], hang_up: [] });
    expect(result.unresolved).toEqual([]);
  });

  it('openai-agents', () => {
    const result = scanProject(`import { Agent, handoff, run, tool, type RunContext } from '@openai/agents';
      const pick = tool({ name: 'pick', execute(input, rc) { rc.context.deck = input.deck; }, needsApproval: async (rc) => rc.context.fare > 500 });
      function enterCabins(rc: RunContext<Trip>) { if (!rc.context.ref) rc.context.ref = 'new'; }
      const cabins = new Agent<Trip>({ name: 'Cabin desk', instructions: (rc) => 'Deck ' + rc.context.deck });
      const pets = new Agent({ name: 'Pets' });
      const handoffs = [handoff(cabins, { onHandoff: enterCabins }), handoff(pets, { onHandoff: (rc) => { rc.context.pet = true; } })];
      await run(new Agent({ name: 'Front', tools: [pick], handoffs }), 'hi', { context: { caller: 'Ann', ref: undefined } });
      export const banner = (trip: Trip) => trip.caller;`);
    expect(byTool(result, 'writes')).toEqual({ pick: ['deck'], enterCabins: ['ref'], transfer_to_Pets: ['pet'] });
    expect(result.tools[1]).toMatchObject({ kind: 'handoff', aliases: ['transfer_to_Cabin_desk'] });
    expect(keys(result.outside.reads)).toEqual(['caller', 'deck', 'fare']);
    expect(keys(result.outside.seeds)).toEqual(['caller']);
    expect(result.outside.writes).toEqual([]);
  });

  it('livekit', () => {
    const result = scanProject(`import { defineAgent, llm, voice } from '@livekit/agents';
      class Desk extends voice.Agent {
        draft = {};
        constructor() {
          super({ tools: {
            plate: llm.tool({ execute: async ({ plate }, { ctx }) => { ctx.userData.plate = plate; } }),
            berth: llm.tool({ execute: async ({ berth }) => { this.draft.berth = berth; this.note(); } }),
          } });
        }
        note() { this.session.userData.noted = true; }
        async onEnter() { this.session.say(this.session.userData.greeting); }
        async onExit() { this.session.userData.left = true; }
      }
      export default defineAgent({
        prewarm: async (proc) => { proc.userData.detector = 1; },
        entry: async () => new voice.AgentSession({ userData: { greeting: 'Hello' } }).start({ agent: new Desk() }),
      });`);
    expect(byTool(result, 'writes')).toEqual({ plate: ['plate'], berth: ['draft.berth', 'noted'], onExit: ['left'] });
    expect(keys(result.outside.reads)).toEqual(['greeting']);
    expect(keys(result.outside.seeds)).toEqual(['draft', 'greeting']);
    expect(result.outside.writes).toEqual([]);
  });

  it('langgraph', () => {
    const result = scanProject(`import { tool } from '@langchain/core/tools';
      import { Annotation, Command, StateGraph } from '@langchain/langgraph';
      const Trip = Annotation.Root({ route: Annotation(), fare: Annotation({ default: () => 0 }) });
      const pick = tool(async ({ day }, runtime) => { runtime.state.lost = 1; return new Command({ update: { day } }); }, { name: 'pick_day' });
      const look = tool(async () => ({ notAnUpdate: true }), { name: 'look' });
      const price = async (s) => (s.route ? { ...s, fare: 9 } : new Command({ goto: 'ask', update: { asked: true } }));
      new StateGraph(Trip)
        .addNode('price', price)
        .addNode('stamp', (s) => { s.stamp = 1; return s; })
        .addConditionalEdges('price', (s) => (s.fare > 5 ? 'a' : 'b'))
        .compile()
        .invoke({ route: 'north' });`);
    expect(byTool(result, 'writes')).toEqual({
      pick_day: ['day'],
      look: [],
      price: ['asked', 'fare'],
      stamp: ['stamp'],
    });
    expect(byTool(result, 'reads')).toEqual({ pick_day: [], look: [], price: ['route'], stamp: [] });
    expect(keys(result.tools[0]?.discarded ?? [])).toEqual(['lost']);
    expect(keys(result.outside.reads)).toEqual(['fare']);
    expect(keys(result.outside.seeds)).toEqual(['fare', 'route']);
  });

  it('adk', () => {
    const result = scanProject(`import { FunctionTool, LlmAgent } from '@google/adk';
      const pick = new FunctionTool({ name: 'pick', execute: ({ port }, tc) => {
        tc?.state.set('user:port', port);
        tc.state.update({ day: tc.state.get('today') });
        tc.actions.stateDelta.deck = 2;
        tc.actions.transferToAgent = 'cabins';
        tc.state.lost = 1;
      } });
      new LlmAgent({ name: 'front', tools: [pick], instruction: 'Sail from {user:port} on {day?}.', outputKey: 'reply' });`);
    expect(byTool(result, 'writes')).toEqual({ pick: ['day', 'deck', 'user:port'] });
    expect(byTool(result, 'reads')).toEqual({ pick: ['today'] });
    expect(keys(result.tools[0]?.discarded ?? [])).toEqual(['lost']);
    expect(keys(result.outside.reads)).toEqual(['day', 'user:port']);
    expect(keys(result.outside.seeds)).toEqual(['reply']);
  });

  it('mastra', () => {
    const result = scanProject(`import { RequestContext } from '@mastra/core/request-context';
      import { createTool } from '@mastra/core/tools';
      const pick = createTool({ id: 'pick-port', execute: async ({ port }, { requestContext }) => requestContext.set('port', port) });
      const old = createTool({ id: 'old', execute: async ({ context, runtimeContext }) => { context.day = 1; runtimeContext.set('day', 1); } });
      export const tools = { pickPort: pick, old };
      export function start(agent, user) {
        const requestContext = new RequestContext();
        requestContext.set('user', user);
        return agent.generate('hi', { requestContext });
      }`);
    expect(byTool(result, 'writes')).toEqual({ 'pick-port': ['port'], old: ['day'] });
    expect(result.tools[0]?.aliases).toEqual(['pickPort']);
    expect(keys(result.outside.seeds)).toEqual(['user']);
    expect(result.escapes).toEqual([]);
  });

  it('ai-sdk', () => {
    const result = scanProject(`import { tool } from 'ai';
      const setter = (key) => tool({ inputSchema, execute: async (value, { context }) => { context[key] = value; } });
      export const tools = {
        port: setter('port'),
        day: setter('day'),
        deck: tool({ execute: async (_, options) => { (options.experimental_context as Trip).deck = 1; } }),
        transfer: tool({ description: 'Stops the loop.', inputSchema }),
      };`);
    expect(byTool(result, 'writes')).toEqual({ port: ['port'], day: ['day'], deck: ['deck'], transfer: [] });
  });
});
