import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { init } from '../../harness/commands/init/index.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';

const CONTRACT = 'specs/handoff.contract.ts';
const IMPORTS = `import { Agent, handoff, tool } from '@openai/agents';\nimport { z } from 'zod';\n`;
const FORGETFUL = '{ inputFilter: (data) => ({ ...data, inputHistory: [], preHandoffItems: [], newItems: [] }) }';
const saving = (name, key, more = '') =>
  `tool({ name: '${name}', description: 'Note it', parameters: z.object({ ${key}: z.string() }),
    execute: ({ ${key} }, run) => { run.context.${key} = ${key}; ${more} return 'Noted'; } })`;

const shop = (options, name = "'Refunds'") => ({
  'src/agents.ts': `${IMPORTS}
const refunds = new Agent({ name: ${name}, instructions: 'Refund it.', tools: [${saving('give_reason', 'reason')}] });
const sales = new Agent({ name: 'Sales', instructions: 'Sell.' });
export const triage = new Agent({
  name: 'Triage',
  tools: [${saving('pick_order', 'order', "run.context.account = 'AC-7731';")}],
  handoffs: [handoff(refunds, ${options}), sales],
});`,
});

test("a route is drafted with what its receiver is given, after only the sender's own tools", async () => {
  const app = project(shop('{}'));
  const drafted = await init({ cwd: app.dir });
  expect(drafted.errors).toEqual([]);
  expect(drafted.init.found.slice(1)).toEqual(['transfer: transfer_to_Refunds', 'questions: order']);
  expect(drafted.init.next).toContain(
    'The draft covers what Refunds is given. Copy it for each other receiver: Sales.',
  );
  expect(app.read(CONTRACT)).toContain("to: 'Refunds', package: { receiver: true }");
  expect(app.read(CONTRACT)).not.toContain('give_reason');

  const findings = async () => {
    const report = await check({ cwd: app.dir, update: true, runs: 20 });
    expect(report.errors).toEqual([]);
    return listed(report);
  };
  expect(await findings()).toEqual(['fact-unaccounted account']);
  app.write(shop(FORGETFUL));
  expect(await findings()).toEqual(['fact-lost order', 'fact-unaccounted account']);
});

test('a route whose name the source does not give is still no transfer to a person', async () => {
  const app = project(shop('{}', 'JSON.parse(\'"Refunds"\')'));
  await init({ cwd: app.dir });
  expect(app.read(CONTRACT)).toContain('package: { receiver: true }');
});

test('a transfer to a person is preferred to a route that comes before it', async () => {
  const app = project({
    'src/agents.ts': `${IMPORTS}
const escalate = tool({ name: 'escalate', description: 'Get a person', parameters: z.object({}), execute: () => ({ ticket: {} }) });
export const triage = new Agent({ name: 'Triage', handoffs: [new Agent({ name: 'Refunds', tools: [escalate] })] });`,
  });
  expect((await init({ cwd: app.dir })).init.found).toContain('transfer: escalate');
});

const built = (parameter, model) => ({
  'src/agents.ts': `${IMPORTS}
export function buildTriage(${parameter}) {
  const refunds = new Agent({ name: 'Refunds', model: ${model} });
  return new Agent({ name: 'Triage', handoffs: [refunds] });
}`,
});

test('agents that have routes and no tools get a draft', async () => {
  const app = project(built('', "'small'"));
  expect((await init({ cwd: app.dir })).errors).toEqual([]);
  expect(app.read(CONTRACT)).toContain("export: 'buildTriage'");
  expect(await check({ cwd: app.dir, runs: 0 })).toMatchObject({ errors: [] });
});

test('a builder that needs arguments is named, with the way to give them', async () => {
  const app = project(built('{ settings }', 'settings.model'));
  const { errors } = await init({ cwd: app.dir });
  expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining('If buildTriage needs arguments')]);
  expect(app.read(CONTRACT)).toContain("to: 'Refunds', package: { receiver: true }");
});
