import { describe, expect, it } from 'vitest';
import { byTool, keys, scanProject } from './project.js';

describe('finding tools', () => {
  it('follows factories, static methods and wrappers', () => {
    const result = scanProject(`import { tool } from '@openai/agents';
      import { traced } from 'tracing';
      const timed = (label, fn) => async (...args) => { try { return await fn(...args); } finally { console.log(label); } };
      const define = (spec) => tool({ name: spec.name, execute: (input, rc) => spec.run(input, rc.context) });
      class Desk { static cabin() { return tool({ name: 'cabin', execute: (_, rc) => { rc.context.cabin = 1; } }); } }
      export const tools = [
        tool({ name: 'hold', execute: timed('a', timed('b', async (_, rc) => { rc.context.held = true; })) }),
        tool({ name: 'trace', execute: traced(async (_, rc) => { rc.context.traced = true; }) }),
        define({ name: 'deck', description: 'd', run(_, trip) { trip.deck = 1; } }),
        ...['port', 'day'].map((key) => tool({ name: 'set_' + key, execute: (v, rc) => { rc.context[key] = v; } })),
      ];`);
    expect(result.tools).toHaveLength(6);
    expect(byTool(result, 'writes')).toEqual({
      cabin: ['cabin'],
      hold: ['held'],
      trace: ['traced'],
      deck: ['deck'],
      set_port: ['port'],
      set_day: ['day'],
    });
    expect(result.outside.writes).toEqual([]);
  });

  it('finds a tool that has only an execute by its place in a map of tools', () => {
    const result = scanProject(`export const tools = {
        hold: { execute(_, { state }) { state.held = true; } },
        pick: { description: 'd', execute({ port }, { state }) { state.port = port; } },
      };
      export const more = {
        day: { execute({ day }, { state }) { state.day = day; } },
        pay: { requires: ['day'], execute(_, { state }) { state.paid = true; } },
      };
      export const services = { db: { execute(sql, values) { values.sent = sql; } }, retries: 3 };`);
    expect(byTool(result, 'writes')).toEqual({ hold: ['held'], pick: ['port'], day: ['day'], pay: ['paid'] });
  });

  it('finds a name in a nested spec, and joins a branch on that name to the tool', () => {
    const result = scanProject(`
      const spec = { type: 'function', function: { name: 'pick', description: 'Picks', parameters: {} } };
      export const pick = { spec, handler: (args, { state }) => { state.port = args.port; } };
      export function afterTool(toolName, session) { if (toolName === 'pick') session.picked = true; }`);
    expect(result.tools).toHaveLength(1);
    expect(byTool(result, 'writes')).toEqual({ pick: ['picked', 'port'] });
  });

  it('keeps two tools of one name apart', () => {
    const source = (key: string) => `export default { name: 'pick', execute(_, { state }) { state.${key} = 1; } };`;
    const { tools } = scanProject({ 'a.ts': source('port'), 'b.ts': source('day') });
    expect(tools.map((tool) => [tool.file, keys(tool.writes)])).toEqual([
      ['a.ts', ['port']],
      ['b.ts', ['day']],
    ]);
  });

  it('makes a tool of each branch of a dispatcher', () => {
    const result = scanProject({
      'agent.js': `function hold(socket, args) { socket.session.held = args.ref; }
      export function onToolCall(line, call) {
        const reply = {};
        switch (call.name) {
          case 'hold_space': return hold(line, call.args);
          case 'recap': reply.text = line.session.held; break;
        }
        if (call.name === 'hang_up') line.session.ended = true;
      }`,
    });
    expect(byTool(result, 'writes')).toEqual({ hold_space: ['held'], recap: [], hang_up: ['ended'] });
    expect(byTool(result, 'reads')).toEqual({ hold_space: [], recap: ['held'], hang_up: [] });
  });

  it('matches functions to a manifest, and keeps one registered under another name', () => {
    const result = scanProject({
      'manifest.json': `[{ "name": "find_traveller", "parameters": {} }, { "name": "recap", "parameters": {} }, { "name": "transfer", "parameters": {} }]`,
      'functions.ts': `export const findTraveller = async (args, env) => { env.session.patch({ traveller: args }); };
        export const recap = (_, env) => env.session.context.traveller.name;
        export const transferCall = (_, env) => env.session.context.caller;`,
      'index.ts': `import manifest from './manifest.json';
        import * as functions from './functions.js';
        export const registry = { ...functions };
        export const names = manifest.map((entry) => entry.name);`,
    });
    expect(byTool(result, 'writes')).toEqual({ find_traveller: ['traveller'], recap: [], transferCall: [] });
    expect(byTool(result, 'reads')).toEqual({
      find_traveller: [],
      recap: ['traveller.name'],
      transferCall: ['caller'],
    });
  });

  it('finds tools that are registered by a call, or are classes', () => {
    const result = scanProject(`export function register(server, state) {
        server.tool('hold', 'Holds a space.', {}, async () => { state.held = true; });
      }
      export class Pick { name = 'pick'; description = 'd'; async execute(args, session) { session.port = args.port; } }`);
    expect(byTool(result, 'writes')).toEqual({ hold: ['held'], pick: ['port'] });
  });
});

describe('finding the session', () => {
  it.each([
    ['never called', ''],
    [
      'called',
      `const mine = { extras: [], edits: 0 }; export const tools = [addBike(mine, db), recap(mine, { key: 'extras' })];`,
    ],
  ])("takes a factory's parameter that a tool changes, when the factory is %s", (_, use) => {
    const result = scanProject(`import { tool } from 'ai';
      export const addBike = (trip: Trip, db) => tool({ execute: async () => { trip.extras.push('bike'); trip.edits += 1; db.rows.push(1); } });
      export const recap = (t: Trip, style) => tool({ execute: async () => t.extras.join(style.comma) });
      ${use}`);
    expect(byTool(result, 'writes')).toEqual({ addBike: ['edits', 'extras'], recap: [] });
    expect(byTool(result, 'reads')).toEqual({ addBike: [], recap: ['extras'] });
  });

  it('follows a session kept in a module, and what it starts with', () => {
    const result = scanProject(`let state = { port: 'north', day: null };
      export const pick = { name: 'pick', execute({ day }) { state = { ...state, day }; } };
      export const prompt = () => state.day + state.port;`);
    expect(byTool(result, 'writes')).toEqual({ pick: ['day'] });
    expect(keys(result.outside.reads)).toEqual(['day', 'port']);
    expect(keys(result.outside.seeds)).toEqual(['port']);
  });

  it('follows a map of sessions', () => {
    const result = scanProject(`const calls = new Map();
      function of(callId) { if (!calls.has(callId)) calls.set(callId, { legs: [] }); return calls.get(callId); }
      function remember(callId, key, value) { of(callId)[key] = value; }
      export const pick = { name: 'pick', execute({ port }, { id }) { remember(id, 'port', port); of(id).legs.push(port); } };`);
    expect(byTool(result, 'writes')).toEqual({ pick: ['legs', 'port'] });
    expect(keys(result.outside.seeds)).toEqual(['legs']);
  });

  it('takes only the update when a session is made on demand and replaced', () => {
    const result = scanProject(`class Calls {
        static shared;
        static instance() { if (!Calls.shared) Calls.shared = new Calls(); return Calls.shared; }
        sessions = new Map();
        change(id, update) { this.sessions.set(id, { ...(this.sessions.get(id) ?? { legs: [] }), ...update }); }
      }
      export const pick = { name: 'pick', execute({ id, port }) { Calls.instance().change(id, { port }); } };`);
    expect(byTool(result, 'writes')).toEqual({ pick: ['port'] });
  });

  it('takes the fields of the object that defines the tools, but not the services it was given', () => {
    const result = scanProject(`import { tool } from 'ai';
      export class Desk {
        draft = {};
        tools = (calendar, bookings) => ({
          berth: tool({ execute: async ({ berth }) => {
            this.draft.berth = berth;
            this.setState({ ...this.state, step: 2 });
            calendar.events.add(berth);
            await bookings.save({ berth });
            await bookings.update({ berth });
          } }),
        });
      }`);
    expect(byTool(result, 'writes')).toEqual({ berth: ['draft.berth', 'step'] });
  });

  it("follows the session's class outside the tools", () => {
    const result =
      scanProject(`class Notes { data = {}; setContext(update) { this.data = { ...this.data, ...update }; } }
      interface Env { store: Notes }
      export const pick = { name: 'pick', execute(args, env: Env) { env.store.setContext({ port: args.port }); } };
      export function onCall(from) { new Notes().setContext({ from }); }
      export function onPayment(notes: Notes) { notes.setContext({ paid: true }); }`);
    expect(byTool(result, 'writes')).toEqual({ pick: ['port'] });
    expect(keys(result.outside.writes)).toEqual(['paid']);
    expect(keys(result.outside.seeds)).toContain('from');
  });

  const files = {
    'notes.ts': `import { redis } from 'redis';
      export class Pad { set(key, value) { redis.set(key, value); } }
      export const pad = new Pad();
      export const jot = (line, key, value) => redis.hset(line, key, value);`,
    'agent.ts': `import { jot, pad as notes } from './notes.js';
      export const pick = { name: 'pick', execute(args) { notes.set('port', args.port); jot(args.line, 'day', args.day); } };`,
  };

  it.each([
    [[], []],
    [['notes.ts#pad'], ['port']],
    [['Pad'], ['port']],
    [
      ['notes', 'jot'],
      ['day', 'port'],
    ],
    [['./notes.js#jot'], ['day']],
  ])('follows the stores %j', (stores, expected) => {
    expect(byTool(scanProject(files, { stores }), 'writes')).toEqual({ pick: expected });
  });
});

describe('sessions that no SDK hands over', () => {
  it('follows the methods of a class that the context declares', () => {
    const result = scanProject(`
      class Notes { #state = { port: null }; choose(port) { this.#state.port = port; } port() { return this.#state.port; } }
      interface Context { workingMemory: Notes }
      export const pick = { name: 'pick', execute: (args, ctx: Context) => ctx.workingMemory.choose(args.port) };
      export const tell = { name: 'tell', execute: (args, ctx: Context) => ctx.workingMemory.port() };`);
    expect(byTool(result, 'writes')).toEqual({ pick: ['port'], tell: [] });
    expect(byTool(result, 'reads')).toEqual({ pick: [], tell: ['port'] });
  });

  it('follows a callback that is handed to a factory', () => {
    const result = scanProject(`
      const makePick = ({ onPick }) => ({ name: 'pick', execute: ({ port }) => onPick(port) });
      export function build(turn: TurnContext) { return [makePick({ onPick: (port) => { turn.port = port; } })]; }`);
    expect(byTool(result, 'writes')).toEqual({ pick: ['port'] });
  });

  it('follows AsyncLocalStorage', () => {
    const result = scanProject(`import { AsyncLocalStorage } from 'node:async_hooks';
      const calls = new AsyncLocalStorage();
      export const pick = { name: 'pick', execute({ port }) { const trip = calls.getStore(); trip.port = port ?? trip.home; } };
      export const answer = (work) => calls.run({ home: 'Oban' }, work);`);
    expect(byTool(result, 'writes')).toEqual({ pick: ['port'] });
    expect(keys(result.outside.seeds)).toEqual(['home']);
  });

  it('takes a let beside the tools for a key, unless it is plumbing', () => {
    const result = scanProject(`let client; let vectors; let ticketCounter = 0;
      export function build() {
        let port = null;
        return [
          { name: 'pick', execute(args) { let tries = 0; tries++; client ??= connect(); vectors = new Chroma(); ticketCounter++; port = args.port; } },
          { name: 'tell', execute: () => ({ port }) },
        ];
      }`);
    expect(byTool(result, 'writes')).toEqual({ pick: ['port'], tell: [] });
    expect(byTool(result, 'reads')).toEqual({ pick: [], tell: ['port'] });
  });

  it('tells a service from data by how it is used', () => {
    const result = scanProject(`export const cancel = { name: 'cancel', async execute(_, { state }) {
      if (state.bookings) await state.bookings.cancel(state.ref.trim());
      return [state.db.name, await state.fares.find(state.legs.find(Boolean))];
    } };`);
    expect(byTool(result, 'reads')).toEqual({ cancel: ['legs', 'ref'] });
  });
});

describe('tools of an SDK that is not known', () => {
  it('names a tool by its variable, or by its file if it is the default export', () => {
    const tool = (key: string) =>
      `slot.define({ description: 'd', execute(args, trip) { trip.${key} = args.value; } })`;
    const result = scanProject({
      'tools/pick_port.ts': `import { slot } from 'other-sdk'; export default ${tool('port')};`,
      'tools/days.ts': `import { slot } from 'other-sdk'; export const pickDay = ${tool('day')};`,
    });
    expect(byTool(result, 'writes')).toEqual({ pick_port: ['port'], pickDay: ['day'] });
  });

  it('follows the state of a subclass, whatever it is called', () => {
    const result = scanProject(`import { Agent } from 'other-sdk';
      export class FerryServer extends Agent {
        init() { this.server.registerTool('pick', { description: 'd' }, ({ port }) => this.setState({ ...this.state, port })); }
      }`);
    expect(byTool(result, 'writes')).toEqual({ pick: ['port'] });
  });

  it('makes one tool of the branches on one name, whatever else they ask', () => {
    const result = scanProject(`
      export function runTool(tool, args, session) { if (tool === 'pick' && session) { session.port = args.port; } }
      export function toolReply(tool) { if (tool === 'pick') return 'Picked.'; }`);
    expect(result.tools).toHaveLength(1);
    expect(byTool(result, 'writes')).toEqual({ pick: ['port'] });
  });

  it('finds the session one step into the context', () => {
    const result =
      scanProject(`export const pick = { name: 'pick', description: 'd', handler({ port }, { network, step }) {
      const before = network.state.data;
      network.state.data = { ...before, port };
      network.state.data.day = step.day;
    } };`);
    expect(byTool(result, 'writes')).toEqual({ pick: ['day', 'port'] });
    expect(byTool(result, 'reads')).toEqual({ pick: [] });
  });
});
