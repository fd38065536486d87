import { expect, test } from 'vitest';
import { agentFiles, checkAgent, tool } from '../support/agent.js';
import { project } from '../support/project.js';
import { agent, screen } from './support.js';

const reviewOf = async (given = {}) => (await checkAgent(agent(given))).contracts![0]!.review!;
const sending = (value: string) => `return { package: ${value} };`;

test('a sound agent has a whole path, its package and its secrets kept', async () => {
  const { facts, desk, secrets } = await reviewOf();
  expect(facts).toEqual([
    {
      question: 'city',
      ask: 'Which city?',
      fact: 'city',
      writers: ['save'],
      givenBy: [],
      fields: ['city'],
      state: 'arrives',
      held: 1,
      answered: 1,
    },
  ]);
  expect(desk).toEqual([
    {
      journey: 'plain',
      shows: 'package',
      text: '{\n  "city": "Lisbon"\n}',
      rows: [['city', 'Lisbon']],
      answers: [{ question: 'city', given: 'Lisbon', shown: 'Lisbon', label: 'city' }],
    },
  ]);
  expect(secrets.map(({ state }) => state)).toEqual(['kept', 'kept']);
});

test.each([
  ['never-read', 'broken', { transfer: sending('{ queue: 1 }') }],
  ['other-field', 'broken', { transfer: sending('{ town: state.city }') }],
  ['placeholder', 'broken', { transfer: sending("{ city: 'Sample City' }") }],
  ['off-screen', 'broken', screen("'A caller'")],
  [undefined, 'never-held', { questions: { town: { ask: 'Which town?', fact: 'town' } } }],
  [undefined, 'always-asked', { questions: { town: { ask: 'Which town?', fact: 'town', alwaysAsk: true } } }],
])('the flaw %s gives the state %s', async (kind, state, given) => {
  const [fact] = (await reviewOf(given)).facts;
  expect([fact!.flaw?.kind, fact!.state]).toEqual([kind, state]);
});

test('a break that only a generated conversation shows is a break', async () => {
  const { facts } = await reviewOf({
    tools:
      tool('save', 'state.city = args.city;') +
      tool('verify', 'state.pin = args.pin;') +
      tool('transfer', sending('{ city: state.pin ? state.city : null }')),
    explore: { runs: 30 },
  });
  expect(facts[0]).toMatchObject({ state: 'broken', held: 1, answered: 1 });
  expect(facts[0]!.flaw).not.toHaveProperty('journey');
});

test('wording is blocked by a finding that the contract ignores, and only if it covers the question', async () => {
  const before = (promises: string[]) => ({ spoken: 'before', source: { text: 'One moment.' }, promises });
  const { wording } = await reviewOf({
    transfer: sending('{ city: state.city }'),
    start: { tier: 'gold' },
    questions: { city: { ask: 'Which city?', fact: 'city' }, tier: { ask: 'Which tier?', fact: 'tier' } },
    wording: { narrow: before(['city']), wide: before(['city', 'tier']) },
    rules: { 'fact-lost': 'off', 'promise-too-wide': 'off' },
  });
  expect(wording.map(({ id, blocks }) => [id, blocks.map(({ rule }) => rule).sort()])).toEqual([
    ['narrow', []],
    ['wide', ['fact-lost', 'promise-too-wide']],
  ]);
});

test('a secret that never had a value is untested, not kept', async () => {
  const { secrets } = await reviewOf({
    journeys: { plain: [{ tool: 'save', args: { city: 'Lisbon' } }, 'transfer'] },
    ignore: [{ rule: 'fact-unknown', fact: '*', reason: 'No journey verifies.' }],
  });
  expect(secrets.map(({ state }) => state)).toEqual(['untested', 'untested']);
});

test.each(['json', 'html', 'markdown'])(
  'while a secret leaks, the %s report quotes no screen or package',
  (reporter) => {
    const transfer = sending("{ city: state.city, note: [...state.pin].reverse().join('') }");
    const app = project(agentFiles(agent({ transfer, ...screen('`${sent.city} ${sent.note}`') })));
    const { status, stdout } = app.cli(['check', '--reporter', reporter]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/leaked/i);
    expect(stdout).not.toMatch(/482193|391284|Lisbon/);
  },
);

test("a screen in the transfer's result is what the desk sees", async () => {
  const transfer = "return { package: { city: state.city }, view: 'City  ' + state.city };";
  const { desk } = await reviewOf({ transfer, handoff: { screen: { result: 'view' } } });
  expect(desk).toMatchObject([{ journey: 'plain', shows: 'screen', text: 'City  Lisbon' }]);
});

test('a very long screen is cut, with a count', async () => {
  const [view] = (await reviewOf(screen("sent.city.padEnd(7000, '.')"))).desk;
  expect([view!.shows, view!.text!.length, view!.cut]).toEqual(['screen', 6000, 1000]);
});

test('the JSON is the same on each run, though the package has a time and a random id', () => {
  const transfer = sending('{ city: state.city, at: Date.now(), id: crypto.randomUUID() }');
  const app = project(agentFiles(agent({ transfer })));
  app.cli(['check']);
  const { stdout } = app.cli(['check', '--json']);
  expect(JSON.parse(JSON.parse(stdout).contracts[0].review.desk[0].text)).toHaveProperty('id');
  expect(app.cli(['check', '--json']).stdout).toBe(stdout);
});
