import { describe, expect, test } from 'vitest';
import { checkAgent, findingsFor, listed, tool, type Agent } from '../support/agent.js';

const MODULE = { framework: 'plain', module: '../agent/tools.ts' } as const;
const trip = {
  journeys: { trip: [{ tool: 'pick_port', args: { port: 'Harwich' } }, 'transfer'] },
  questions: { port: { ask: 'Which port?', fact: 'port' } },
};

function switchboard({ pick = 'pick_port', sends = 'port', miss = '`Unknown tool: ${name}`' } = {}): Agent {
  return {
    ...trip,
    agent: {
      ...MODULE,
      dispatch: 'run',
      tools: 'TOOLS',
      signature: ['CA1', { name: '$name', arguments: '$json' }],
      store: 'calls.CA1',
    },
    tools: `const calls = new Map();
      const parameters = { type: 'object', properties: { port: { type: 'string' } } };
      export const TOOLS = ['pick_port', 'hours', 'transfer'].map((name) => ({ type: 'function', function: { name, parameters: name === 'pick_port' ? parameters : undefined } }));
      export async function run(callId, { name, arguments: text }) {
        if (!calls.has(callId)) calls.set(callId, {});
        const call = calls.get(callId);
        switch (name) {
          case '${pick}': call.port = JSON.parse(text).port; return 'Saved.';
          case 'hours': return 'Error in tool hours: sailing not found';
          case 'transfer': return { package: { ${sends && 'port: call.port'} } };
          default: return ${miss};
        }
      }`,
  };
}

describe('a dispatcher', () => {
  test('carries a fact, on explored paths too', async () => {
    const report = await checkAgent({ ...switchboard(), explore: { runs: 30 } });
    expect(listed(report)).toEqual([]);
    expect(report.contracts![0].exploration!.paths).toBeGreaterThan(5);
  });

  test('loses a fact that the transfer leaves out', async () => {
    expect(await findingsFor(switchboard({ sends: '' }))).toEqual(['fact-lost port']);
  });

  test.each([
    '`Unknown tool: ${name}`',
    '({ error: `Outil ${name} introuvable` })',
    '(() => { throw new Error("No such function") })()',
  ])('stops a journey whose tool is registered under another name, given %s', async (miss) => {
    expect(await findingsFor(switchboard({ pick: 'pickPort', miss }))).toEqual([
      expect.stringMatching(
        /^tool-unregistered: specs\/desk.contract.ts: journey "trip", step 1: the model is offered pick_port, but/,
      ),
    ]);
  });

  test('may give every quiet tool the answer that a made-up name gets', async () => {
    const tools = `let port;
      const handlers = { pick_port: (args) => void (port = args.port), transfer: () => ({ package: { port } }) };
      export const run = (name, args) => handlers[name]?.(args) ?? name + ' is done';`;
    const questions = { port: { ask: 'Which port?', fact: 'pick_port(port)' } };
    expect(await findingsFor({ ...trip, questions, tools, agent: { ...MODULE, dispatch: 'run' } })).toEqual([]);
  });

  test.each([
    [{ dispatch: 'runn' }, 'agent.dispatch: ../agent/tools.ts has no "runn". Did you mean "run"?'],
    [{ dispatch: 'TOOLS' }, 'agent.dispatch: TOOLS is not a function.'],
    [{ tools: 'calls' }, 'agent.tools: calls lists no tool with a name.'],
    [{ tools: '../agent/list.ts#TOOLS' }, 'there is no module "../agent/list.ts"'],
    [{ signature: ['$arguments'] }, 'agent.signature: there is no $arguments.'],
    [{ store: 'calls.CA2' }, 'agent.store: calls.CA2 has nothing under "CA2".'],
  ])('explains the mistake in %j', async (change, message) => {
    const agent = switchboard();
    expect(await findingsFor({ ...agent, agent: { ...agent.agent!, ...change } })).toEqual([
      expect.stringContaining(message),
    ]);
  });

  test('may be a method of what agent.export builds, with no list', async () => {
    const tools = `class Bot {
        trip = {};
        handle(name, args) { return name === 'transfer' ? { package: { ...this.trip } } : void (this.trip.port = args.port); }
      }
      export const start = () => new Bot();`;
    const agent = { ...MODULE, export: 'start', dispatch: 'handle', store: 'trip' };
    expect(await findingsFor({ ...trip, agent, tools })).toEqual([]);
  });
});

describe('handlers with their own signature', () => {
  const objects = `export const tools = [
    { name: 'pick_port', handler({ trip }, port) { trip.port = port; } },
    { name: 'transfer', handler: ({ trip }) => ({ package: { port: trip.port } }) },
  ];`;
  const functions = (name: string) => `export const list = [{ name: 'pick_port' }, { name: 'transfer' }];
    export const handlers = { ${name}({ trip }, port) { trip.port = port; } };
    export const transfer = ({ trip }) => ({ package: { port: trip.port } });`;
  const agent = { ...MODULE, signature: [{ trip: '$state' }, '$args.port'] };

  test.each([
    ['objects', objects, undefined],
    ['functions', functions('pick_port'), undefined],
    ['functions matched to a list', functions('pick_port'), 'list'],
  ])('runs %s', async (_, tools, list) => {
    expect(await findingsFor({ ...trip, tools, agent: { ...agent, tools: list } })).toEqual([]);
  });

  test('stops at a listed tool with no handler', async () => {
    expect(await findingsFor({ ...trip, tools: functions('pickPort'), agent: { ...agent, tools: 'list' } })).toEqual([
      expect.stringMatching(/^tool-unregistered: .*No handler found for pick_port/),
    ]);
  });
});

describe('two tools of one name', () => {
  const tools = `export const ferry = [{ name: 'pick', execute: ({ port }, { state }) => void (state.port = port) }];
    export const rail = [{ name: 'pick', execute() {} }];
    ${tool('transfer', 'return { package: { port: state.port } };')}`;
  const calling = (name: string) =>
    findingsFor({ ...trip, tools, journeys: { trip: [{ tool: name, args: { port: 'Harwich' } }, 'transfer'] } });

  test('are each called by their export', async () => {
    expect(await calling('ferry.pick')).toEqual([]);
    expect(await calling('rail.pick')).toEqual(['question-unanswerable port', 'fact-unaccounted rail.pick(port)']);
  });

  test('are not chosen between', async () => {
    expect(await calling('pick')).toEqual([
      expect.stringContaining('2 tools named "pick". Write ferry.pick or rail.pick.'),
    ]);
  });
});
