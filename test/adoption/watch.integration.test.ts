import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { APPROVAL, bank, FIXTURE, PROMISE } from '../store/support.js';
import { needs } from '../support/optional.js';
import { REPO } from '../support/project.js';
import { CONTRACT, SPEC, tools } from './support.js';
import { PATIENCE, watchedProject } from './watching.js';

const PASSED = /Waiting for file changes$/;
const DESK = { 'agent/tools.ts': tools(), 'specs/desk.contract.ts': CONTRACT };

/** Starts watch mode. `after` makes a change, and expects the very next run to show its result. */
async function watching(app: ReturnType<typeof watchedProject>, first: RegExp = PASSED) {
  const vitest = app.start();
  expect(await vitest.nextRun()).toMatch(first);
  async function after(change: () => unknown, result: RegExp): Promise<string> {
    change();
    const run = await vitest.nextRun();
    expect(run).toMatch(result);
    return run;
  }
  return { ...vitest, after };
}

function withExample(name: string) {
  const app = watchedProject({});
  for (const part of [`agents/${name}`, `${name}.contract.ts`, `${name}.approved.json`])
    if (existsSync(join(REPO, 'specs', part)))
      cpSync(join(REPO, 'specs', part), join(app.dir, 'specs', part), { recursive: true });
  return app;
}

test.for([
  { version: 3, args: [] },
  { version: 3, args: ['--pool=threads', '--no-isolate'] },
  { version: 4, args: [] },
  { version: 4, args: ['--pool=threads', '--no-isolate'] },
  { version: 4, args: ['--pool=vmThreads'] },
  { version: 5, args: [] },
  { version: 5, args: ['--pool=threads', '--no-isolate'] },
])('Vitest $version $args reruns for each edit, and leaves no watcher behind', async ({ version, args }, context) => {
  const vitest = join(REPO, version === 4 ? '' : `test/adoption/vitest-${version}`, 'node_modules/vitest');
  const { NODE_24 } = process.env;
  const missing = !existsSync(vitest)
    ? `Run npm ci in test/adoption/vitest-${version}.`
    : version === 5 && !NODE_24 && 'Set NODE_24 to the folder that holds bin/node of Node 24.';
  needs(context, 'REQUIRE_VERSIONS', missing);

  const app = watchedProject(DESK, { vitest, args, node: version === 5 ? join(NODE_24!, 'bin/node') : undefined });
  const { after, stop } = await watching(app);
  await after(() => app.write({ 'agent/tools.ts': tools('orderId') }), /fact-lost/);
  await after(() => app.write({ 'agent/tools.ts': tools() }), PASSED);
  await after(() => app.write({ 'specs/desk.contract.ts': `${CONTRACT} }` }), /cannot be loaded/);
  await after(() => app.write({ 'specs/desk.contract.ts': CONTRACT }), PASSED);
  expect(app.watchers()).toHaveLength(1);
  await stop();
  await expect.poll(app.watchers, PATIENCE).toEqual([]);
});

test('a single run starts no watcher', async () => {
  const spec = `${SPEC}
    import { readdirSync } from 'node:fs';
    if (readdirSync(process.env.TMPDIR).some((name) => name.startsWith('deskcheck-watch-'))) throw new Error();`;
  expect(await watchedProject({ ...DESK, 'specs/handoff.spec.ts': spec }).start('--run').exited).toEqual([0, null]);
});

test('wording, approvals, baselines and fixtures are watched, also before they exist', async () => {
  const app = watchedProject(bank());
  const { after } = await watching(app, /wording-unapproved/);
  await after(() => app.cli('approve'), PASSED);
  await after(() => app.write({ 'specs/line.txt': PROMISE.replace('will', 'may') }), /wording-unapproved/);
  await after(() => app.edit(APPROVAL, 'will', 'may'), PASSED);
  await after(() => app.write({ 'specs/desk.baseline.json': '{' }), /baseline\.json cannot be read/);
  await after(() => app.remove('specs/desk.baseline.json'), PASSED);
  await after(() => app.edit(FIXTURE, 'Ada', 'Eve'), /fixture-stale/);
  await after(() => app.cli('check', '--update'), PASSED);
});

test('what a contract imports or reads is watched, and so is a new contract', async () => {
  const contract = `import { readFileSync } from 'node:fs';
    import { id } from '../../shared/id.js';
    const { name } = JSON.parse(readFileSync(new URL('name.json', import.meta.url), 'utf8'));
    ${CONTRACT.replace("'late order'", '[`${name} ${id}`]')}`;
  const app = watchedProject({ 'agent/tools.ts': tools(), 'specs/name.json': { name: 'late' } });
  const { after } = await watching(app, /Nothing was checked/);
  await after(() => app.write({ 'specs/desk.contract.ts': contract }), /Could not resolve/);
  await after(() => app.write({ '../shared/id.ts': `export const id = 'one';` }), /journey: late one/);
  await after(() => app.edit('../shared/id.ts', 'one', 'two'), /journey: late two/);
  await after(() => app.edit('specs/name.json', 'late', 'lost'), /journey: lost two/);
});

test('what an agent imports or opens is watched, even if it keeps the agent from loading', async () => {
  const head = `import { readFileSync } from 'node:fs';
    import queue from './queue.json';
    const { key } = JSON.parse(readFileSync('data/keys.json', 'utf8'));\n`;
  const source = head + tools().replace('order: state.order_id', 'queue, order: state[key]');
  const app = watchedProject({ ...DESK, 'agent/tools.ts': source, 'data/keys.json': '{' });
  const { after } = await watching(app, /cannot be compiled/);
  await after(() => app.write({ 'agent/queue.json': '"cards"' }), /threw: .*JSON/);
  await after(() => app.write({ 'data/keys.json': { key: 'order_id' } }), PASSED);
  await after(() => app.write({ 'data/keys.json': { key: 'orderId' } }), /fact-lost/);
  await after(() => app.write({ 'agent/queue.json': '{' }), /cannot be compiled/);
});

test('a schema is watched, and so is a new migration', async () => {
  const app = watchedProject({
    ...DESK,
    'specs/desk.contract.ts': CONTRACT.replace(
      'explore:',
      `databases: { sqlite: { schema: '../migrations', rows: { chats: [{ id: 'a' }] } } }, explore:`,
    ),
    'migrations/1.sql': 'create table chats (id text);',
  });
  const conflict = '<<<<<<< ours\n=======\n>>>>>>> theirs\n';
  const { after } = await watching(app);
  await after(() => app.write({ 'migrations/2.sql': conflict }), /2\.sql:1 cannot be read/);
  await after(
    () => app.write({ 'migrations/2.sql': 'alter table chats add email text;' }),
    /\+ +session\.chats\.0\.email/,
  );
});

test("a Rasa project's YAML, Python and skills are watched", async () => {
  const app = withExample('renewals');
  const { after } = await watching(app);
  for (const [name, fault] of [
    ['memory.yml', '\n: ['],
    ['lib/policies.py', '\ndef ('],
    ['skills/renew_policy/skill.md', '\n<<<<<<< ours\n=======\n>>>>>>> theirs\n'],
  ]) {
    const file = `specs/agents/renewals/${name}`;
    const sound = app.read(file);
    await after(() => app.write({ [file]: sound + fault }), new RegExp(name));
    await after(() => app.write({ [file]: sound }), PASSED);
  }
});

test("an ABL project's agents are watched", async () => {
  const app = withExample('garage');
  const file = 'specs/agents/garage/agents/tyre_bay.agent.abl';
  const sound = app.read(file);
  const { after } = await watching(app);
  await after(() => app.remove(file), /Tests failed/);
  await after(() => app.write({ [file]: sound }), PASSED);
  await after(() => app.write({ [file]: sound.replaceAll('tyre_size', 'wheel_size') }), /wheel_size/);
});

test("a spec is not rerun for another's files, for unrelated files, or for the fixtures that it writes", async () => {
  const shard = (name: string) => ({
    [`agent/${name}.ts`]: tools(),
    [`specs/${name}/${name}.contract.ts`]: CONTRACT.replace('../agent/tools', `../../agent/${name}`),
    [`specs/${name}/${name}.spec.ts`]: SPEC.replace('()', '({ contracts: [import.meta.dirname], update: true })'),
  });
  const app = watchedProject({ ...shard('quiet'), ...shard('busy'), 'notes.md': '', 'agent/unused.ts': '' });
  app.remove('specs/handoff.spec.ts');
  const { after } = await watching(app);
  await after(() => app.edit('agent/quiet.ts', 'order:', 'number:'), /quiet\.spec/);
  expect(app.read('generated/quiet/late-order.json')).toContain('number');
  app.write({ 'notes.md': 'new', 'agent/unused.ts': 'export {};', 'agent/new.ts': '', 'specs/quiet/.swap': '' });
  // A rerun of the quiet spec would come before these, or with them.
  for (const key of ['orderId', 'order_id'])
    expect(await after(() => app.write({ 'agent/busy.ts': tools(key) }), /busy\.spec/)).not.toContain('quiet');
});

test("a package is watched from its workspace's root, in each project that runs it", async () => {
  const projects = ['one', 'two'].map((name) => ({ test: { name, root: 'orders' } }));
  const app = watchedProject({
    ...Object.fromEntries(Object.entries(DESK).map(([name, text]) => [`orders/${name}`, text])),
    'orders/package.json': { type: 'module' },
    'orders/specs/handoff.spec.ts': SPEC,
    'vitest.config.js': `export default ${JSON.stringify({ test: { projects } })};`,
  });
  app.cli('check', 'orders');
  const { after } = await watching(app);
  await after(() => app.write({ 'orders/agent/tools.ts': tools('orderId') }), /Test Files +2 failed/);
});

test('a spec that makes two checks is rerun for either', async () => {
  const app = watchedProject({
    ...DESK,
    'specs/other.contract.ts': CONTRACT,
    'specs/handoff.spec.ts': `${SPEC.replace('()', "({ contracts: ['desk'] })")}await testContracts({ contracts: ['other'] });`,
  });
  const { after } = await watching(app);
  await after(() => app.edit('specs/desk.contract.ts', 'late', 'lost'), /desk > journey: lost order/);
  await after(() => app.edit('specs/other.contract.ts', 'late', 'wrong'), /other > journey: wrong order/);
});

test('an edit that is made while the check runs is not missed', async () => {
  // Another process stands for the editor, and saves once the contract has read the file.
  const contract = `import { execFileSync } from 'node:child_process';
    import { readFileSync } from 'node:fs';
    const name = readFileSync('name.txt', 'utf8');
    execFileSync(process.execPath, ['-e', 'fs.writeFileSync("name.txt", "second")']);
    ${CONTRACT.replace("'late order'", '[name]')}`;
  const app = watchedProject({ ...DESK, 'specs/desk.contract.ts': contract, 'name.txt': 'first' });
  const { nextRun } = await watching(app, /journey: first/);
  expect(await nextRun()).toMatch(/journey: second/);
});
