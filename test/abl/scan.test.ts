import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { scan } from '../../harness/commands/scan/index.js';
import { abl, ablContract, COMPLETES, delegates, entry, gathers, handoffs, shown } from '../support/abl.js';
import { project } from '../support/project.js';

const serious = ({ findings }) => findings.filter(({ severity }) => severity !== 'advice').map(shown);
const route = (...keys: string[]) => handoffs(entry('Tyres', 'WHEN: input contains "tyre"', ...keys));

test('a scan lists handoffs as routes, and delegates apart', async () => {
  const Desk =
    route('PASS: [plate]', 'HISTORY: last_4', 'RETURN: true') + delegates(entry('Pricer')) + gathers('plate');
  const { scan: found } = await scan({ cwd: project(abl({ Desk, Tyres: COMPLETES, Pricer: '' })).dir });
  expect(found.routes).toMatchObject([
    { from: 'Desk', to: 'Tyres', tool: 'Tyres', line: 4, passes: ['plate'], history: { last: 4 }, returns: true },
  ]);
  expect(found.delegates).toMatchObject([{ from: 'Desk', to: 'Pricer', kind: 'delegate' }]);
});

test('an agent with no routes passes', () => {
  expect(project(abl({ Desk: '' })).cli(['scan']).status).toBe(0);
});

test('a file with no agent is named, and the rest is judged with no error that it could explain', () => {
  const { cli } = project({ ...abl({ Desk: route() }), 'agents/tyres.agent.abl': 'GOAL: "Fit tyres"\n' });
  const { status, stdout } = cli(['scan', '--json']);
  const report = JSON.parse(stdout);
  expect(status).toBe(2);
  expect(report.errors.map(({ message }) => message)).toEqual([expect.stringContaining('agents/tyres.agent.abl')]);
  expect(serious(report)).toEqual(['warning route-target-unknown desk:4']);
});

const unsourced = 'route-value-unsourced desk:6 plan';
const reason = 'The channel sets it.';

test.each([
  [{}, [`error ${unsourced}`]],
  [{ routes: { inputs: ['plan'] } }, []],
  [{ rules: { 'route-value-unsourced': 'warning' } }, [`warning ${unsourced}`]],
  [{ ignore: [{ rule: 'route-value-unsourced', fact: 'plan', reason }] }, []],
  [
    { routes: { inputs: ['plan'] }, ignore: [{ rule: 'route-cycle', reason }] },
    [expect.stringContaining('ignore-unused')],
  ],
])('a contract with no journeys and %j', async (fields, finds) => {
  const { dir } = project({ ...abl({ Desk: route('PASS: [plan]'), Tyres: COMPLETES }), ...ablContract(fields) });
  const report = await check({ cwd: dir });
  expect(report.errors).toEqual([]);
  expect(serious(report)).toEqual(finds);
});

test("the contract's default history decides whether a question is sure to be asked again", async () => {
  const agents = abl({ Desk: route('PASS: [user_id]') + gathers('plate'), Tyres: gathers('plate') + COMPLETES });
  const { dir } = project({ ...agents, ...ablContract({ routes: { defaultHistory: 'none' } }) });
  expect(serious(await scan({ cwd: dir }))).toEqual(['warning route-asks-again desk:4 plate']);
  expect(serious(await check({ cwd: dir }))).toEqual(['error route-asks-again desk:4 plate']);
});

test('secrets are not passed as kept when no journey tried them', async () => {
  const { dir } = project({ ...abl({ Desk: '' }), ...ablContract({ secrets: ['pin'] }) });
  expect((await check({ cwd: dir })).errors).toMatchObject([{ code: 'nothing-checked' }]);
});

test('a root with no ABL in it is a mistake in the contract', async () => {
  const { errors } = await check({ cwd: project(ablContract()).dir });
  expect(errors[0].message).toContain('agent.root: there is no ABL file');
});

test('one file is judged as a part of its project, and only what lies in it is reported', async () => {
  const Tyres = handoffs(entry('Rims', 'WHEN: input contains "rim"'));
  const { dir: cwd, cli } = project({ ...abl({ Desk: route(), Tyres }, 'shop'), 'shop/tools.abl': 'TOOLS:\n' });
  const errorsIn = async (dir: string, from = cwd) => {
    const report = await scan({ cwd: from, dir });
    return [
      ...report.errors.map(({ message }) => message),
      ...serious(report).filter((one) => one.startsWith('error')),
    ];
  };
  expect(await errorsIn('shop/agents/desk.agent.abl')).toEqual([]);
  expect(await errorsIn('shop/agents/tyres.agent.abl')).toEqual(['error route-target-unknown tyres:4']);
  expect(await errorsIn('../shop/agents/desk.agent.abl', `${cwd}/elsewhere`)).toEqual([]);
  expect(await errorsIn('shop/tools.abl')).toEqual(['No agent was found in shop/tools.abl, so nothing was checked.']);
  const { status, stdout } = cli(['scan', 'shop/agents/desk.agent.abl', '--json']);
  expect([status, JSON.parse(stdout).scan.routes]).toMatchObject([0, [{ from: 'Desk', to: 'Tyres' }]]);
});
