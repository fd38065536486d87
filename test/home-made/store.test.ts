import { describe, expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { mutate } from '../../harness/commands/mutate.js';
import { agentFiles, checkAgent, findingsFor, listed, tool, type Agent } from '../support/agent.js';
import { project } from '../support/project.js';

type Kind = [name: string, store: string, declared: string, write: string, read: string];

const KINDS: Kind[] = [
  ['an object', 'trip', 'export const trip = {};', 'trip.port = value', 'trip.port'],
  ['a variable that is assigned again', 'trip', 'let trip = {};', 'trip = { ...trip, port: value }', 'trip.port'],
  ['a Map', 'trip', 'const trip = new Map();', "trip.set('port', value)", "trip.get('port')"],
  [
    'an instance',
    'trip',
    'class Trip { port; go(to) { this.port = to; } } export const trip = new Trip();',
    'trip.go(value)',
    'trip.port',
  ],
  [
    'one record of a Map',
    'trips.7',
    'const trips = new Map();',
    'trips.set(7, { ...trips.get(7), port: value })',
    'trips.get(7)?.port',
  ],
  [
    'a record under a random id',
    'trips.*',
    'const trips = {}; const id = crypto.randomUUID();',
    '(trips[id] ??= {}).port = value',
    'trips[id]?.port',
  ],
  [
    'a frozen record behind a getter',
    'box.trip',
    'class Box { held = Object.freeze({}); get trip() { return this.held; } put(more) { this.held = Object.freeze({ ...this.held, ...more }); } } const box = new Box();',
    'box.put({ port: value })',
    'box.trip.port',
  ],
];

function ferry([, store, declared, write, read]: Kind, sent = 'port'): Agent {
  return {
    agent: { framework: 'plain', module: '../agent/tools.ts', store },
    tools: `${declared}\n${tool('pick', `const value = args.to; ${write};`)}${tool('transfer', `const port = ${read}; return { package: { line: 'North', ${sent} } };`)}`,
    journeys: { trip: [{ tool: 'pick', args: { to: 'Harwich' } }, 'transfer'] },
    questions: { port: { ask: 'Which port?', fact: 'port' } },
  };
}

describe.each(KINDS)('%s as the store', (...kind) => {
  test('carries a fact, and is recorded as the session', async () => {
    const app = project(agentFiles(ferry(kind)));
    expect(listed(await check({ cwd: app.dir, update: true }))).toEqual([]);
    expect(JSON.parse(app.read('generated/desk/trip.json')).session).toEqual({ port: 'Harwich' });
  });

  test('shows a fact that is read and dropped', async () => {
    const report = await checkAgent(ferry(kind, ''));
    expect(listed(report)).toEqual(['fact-lost port']);
    expect(report.findings[0].message).toContain('transfer reads it and drops it');
  });
});

test.each([KINDS[2], KINDS[4], KINDS[6]])('start is laid over %s', async (...kind) => {
  const agent = { ...ferry(kind), start: { port: 'Dover' }, journeys: { trip: ['transfer'] } };
  expect(await findingsFor(agent)).toEqual(['fact-typed port']);
});

test('a store in another module is explored and mutated', async () => {
  const agent: Agent = {
    ...ferry([
      '',
      '../agent/store.ts#trips.CA1',
      "import { tripOf } from './store.js';",
      "tripOf('CA1').port = value",
      "tripOf('CA1').port",
    ]),
    files: {
      'agent/store.ts':
        'const trips = new Map(); export const tripOf = (id) => trips.get(id) ?? trips.set(id, {}).get(id);',
    },
    explore: { runs: 20 },
  };
  expect(await findingsFor(agent)).toEqual([]);
  const report = await mutate({ cwd: project(agentFiles(agent)).dir });
  expect(listed(report)).toEqual([]);
  expect(report.contracts![0].mutants!.find(({ kind }) => kind === 'drop-write')!.status).toBe('killed');
});

test.each([[KINDS[0]], [KINDS[2]], [KINDS[6]]])(
  'a key that the transfer writes and sends at once is not lost (%#)',
  async (kind) => {
    const [, , declared, write, read] = kind;
    const tools = `${declared}\n${tool('transfer', `const value = 'Harwich'; ${write}; return { package: { port: ${read} } };`)}`;
    expect(await findingsFor({ ...ferry(kind), tools, journeys: { trip: ['transfer'] } })).toEqual([]);
  },
);

test('what stands beside the store is not taken for the session', async () => {
  const declared = "const app = { settings: { line: 'North' }, trip: {} };";
  const agent = ferry(['', 'app.trip', declared, 'app.trip.port = value', 'app.settings.line && app.trip.port']);
  expect(await findingsFor(agent, { advice: true })).toEqual([]);
});

test('a key that is read from the store and never written is reported', async () => {
  expect(await findingsFor(ferry(KINDS[0], 'port, deck: trip.deck'))).toEqual(['key-never-written deck']);
});

test('a store that only gives copies is never called lost', async () => {
  const declared =
    'class Box { #trip = {}; get trip() { return { ...this.#trip }; } put(port) { this.#trip.port = port; } } const box = new Box();';
  expect(await findingsFor(ferry(['', 'box.trip', declared, 'box.put(value)', 'box.trip.port']))).toEqual([]);
  expect(await findingsFor(ferry(['', 'box', declared, 'box.put(value)', 'box.trip.port']))).toEqual([
    expect.stringContaining('agent.store: box has no public fields.'),
  ]);
});

test('scan --store follows each store that is named', () => {
  const app = project({
    'notes.ts': `import { redis } from 'redis';
      export const pad = { set(key, value) { redis.set(key, value); } };
      export const jot = (line, key, value) => redis.hset(line, key, value);`,
    'agent.ts': `import { jot, pad } from './notes.js';
      export const pick = { name: 'pick', execute(args) { pad.set('port', args.port); jot(args.line, 'day', args.day); } };`,
  });
  const { scan } = JSON.parse(app.cli(['scan', '--json', '--store', 'notes.ts#pad', '--store', 'jot']).stdout);
  expect(scan.tools[0].writes.map(({ key }) => key).sort()).toEqual(['day', 'port']);
  expect(app.cli(['scan', '--store']).stderr).toContain('--store needs a value.');
  expect(app.cli(['scan', '--store', 'note.ts#pad']).stderr).toContain('there is no module note.ts.');
  expect(app.cli(['check', '--store', 'pad']).stderr).toContain('set agent.store in the contract');
});
