import { expect, test } from 'vitest';
import { showProgress } from '../../harness/cli/progress.js';
import { agentFiles, checkAgent, findingsFor, listed, tool } from '../support/agent.js';
import { project } from '../support/project.js';
import { faults } from './faults.js';

const greet = tool('greet', 'state.name = args.name;');
const transfer = tool('transfer', 'return { package: { name: state.name } };');
const base = {
  explore: {},
  journeys: { usual: [{ tool: 'greet', args: { name: 'Ines Okafor' } }, 'transfer'] },
  questions: { name: { ask: 'Your name?', fact: 'name' } },
};
const behindPin = faults.find(({ name }) => name.includes('right PIN')).agent(true);

test('a finding tells its path as a story, and refers to a secret without showing it', async () => {
  const [{ message, replay, journey }] = (await checkAgent({ ...behindPin, explore: {} })).findings;
  expect(journey).toBeUndefined();
  expect(replay).toContainEqual({ tool: 'check_pin', args: { pin: { $sameAs: 'usual' } } });
  expect(message).toContain('when      1. The model calls check_pin with pin as in "usual".');
  expect(message).toContain('4. The model calls transfer.');
  expect(message).toContain(`replay    ${JSON.stringify(replay)}`);
});

test('a reference to a journey that is not there is a contract error', async () => {
  const journeys = { pasted: [{ tool: 'check_pin', args: { pin: { $sameAs: 'usual' } } }, 'transfer'] };
  expect(await findingsFor({ ...behindPin, journeys })).toEqual([
    expect.stringContaining('journeys.pasted: pin is to be the same as in "usual", but there is no such journey.'),
  ]);
});

test.each([
  ['throws', "throw new Error('no');", 'tool-threw'],
  ['meets no stub', "await fetch('https://crm.example/x');", 'request-unstubbed'],
  ['exits', 'process.exit(3);', 'tool-exited'],
  ['waits for ever', 'await new Promise(() => {});', 'tool-hung'],
])('a generated call that %s is counted, and is no error', async (_, body, code) => {
  const report = await checkAgent({ ...base, tools: greet + tool('odd', body) + transfer, explore: { runs: 40 } });
  expect(listed(report)).toEqual([]);
  const { dropped, droppedBy, tools } = report.contracts[0].exploration;
  expect(dropped).toBeGreaterThan(0);
  expect(droppedBy).toEqual({ [code]: dropped });
  expect(tools.filter(({ reached }) => !reached)).toEqual([{ name: 'odd', reached: false }]);
});

test('a closed tool is never called, nor a skipped one, and one with no schema or example gets {}', async () => {
  const tools =
    greet +
    tool('locked', "state.name = 'x'; throw new Error('called');", "requires: ['admin']") +
    tool('wire_money', "throw new Error('called');") +
    tool('bare', "if (JSON.stringify(args) !== '{}') throw new Error('arguments'); state.was_bare = true;") +
    transfer;
  const report = await checkAgent({ ...base, tools, explore: { skip: ['wire_money'] } });
  expect(listed(report)).toEqual(['gate-unreachable admin']);
  expect(report.contracts[0].exploration).toMatchObject({
    dropped: 0,
    writes: [
      { key: 'was_bare', tool: 'bare' },
      { key: 'name', tool: 'greet' },
    ],
    questions: [{ id: 'name', statuses: ['answered', 'open'] }],
  });
});

test('an id that the tool turns down is not owed to the desk', async () => {
  const tools =
    tool(
      'pick',
      "if (!['A-1042', 'A-2077'].includes(args.order)) return 'There is no such order.'; state.order = args.order; return 'Found it.';",
    ) + tool('transfer', 'return { package: { order: state.order } };');
  const journeys = { usual: [{ tool: 'pick', args: { order: 'A-1042' } }, 'transfer'] };
  expect(
    await findingsFor({
      tools,
      explore: {},
      journeys,
      questions: { order: { ask: 'Which order?', fact: 'pick(order)' } },
    }),
  ).toEqual([]);
});

test('the same seed gives the same report, and exploring writes no file', () => {
  const app = project(agentFiles({ ...behindPin, explore: {} }));
  app.cli(['check', '--runs', '0']);
  const files = app.files();
  const [first, again, other] = ['5', '5', '6'].map(
    (seed) => app.cli(['check', '--json', '--seed', seed, '--runs', '150']).stdout,
  );
  expect(again).toBe(first);
  expect([first, other].map((text) => JSON.parse(text).contracts[0].exploration)).toMatchObject([
    { seed: 5, paths: 150 },
    { seed: 6, paths: 150 },
  ]);
  expect(app.files()).toEqual(files);
});

test('approve refuses wording that only a generated path shows to be false', () => {
  const app = project(agentFiles({ ...faults[0].agent(true), explore: {} }));
  expect(app.cli(['approve'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('error promise-mismatch  desk > a generated conversation'),
  });
  expect(app.files()).toEqual(['agent/tools.ts', 'specs/desk.contract.ts']);
});

test.each([
  ['--runs', 'many'],
  ['--runs', '1.5'],
  ['--seed', 'x'],
])('%s %s is refused', (flag, value) => {
  expect(project().cli(['check', flag, value])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`${flag} needs a whole number`),
  });
});

test.each([
  [true, ['\r\u001b[Klate', '\r\u001b[K']],
  [false, []],
])('progress is shown only once a run is long, and only on a terminal (%s)', (isTTY, expected) => {
  const written = [];
  let now = 0;
  const progress = showProgress({ isTTY, write: (text) => written.push(text) }, () => now);
  progress.update('early');
  now = 2000;
  progress.update('late');
  progress.clear();
  expect(written).toEqual(expected);
});
