import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agentFiles, tool } from '../support/agent.js';
import { project } from '../support/project.js';

const CACHE = 'node_modules/.cache/deskcheck';
/** ts-morph is loaded only on a thread, and each scan is one message to it. */
const WATCHER = `const threads = require('node:worker_threads');
threads.Worker = class extends threads.Worker {
  constructor(...args) { super(...args); console.error('load'); }
  postMessage(order) { super.postMessage(order); console.error('scan'); }
};`;

const AGENT = {
  'package.json': '{}',
  'tsconfig.json': '{ "extends": "./base.json" }',
  'base.json': '{ "compilerOptions": { "paths": { "@keys": ["./lib/keys"] } } }',
  'lib/keys.js': "export const KEY = 'charge_a';",
  'lib/other.ts': "export const KEY = 'charge_o';",
  'agent/tools.ts': `import { KEY } from '@keys';\n${tool('pick', 'memory.set(KEY, args.charge)')}`,
};

function watched(files: Record<string, string | Buffer>) {
  const made = project({ ...files, 'node_modules/watcher.cjs': WATCHER });
  const run = (...args: string[]) => {
    const { stdout, stderr } = made.cli([...args, '--json'], { NODE_OPTIONS: '--require ./node_modules/watcher.cjs' });
    return { report: JSON.parse(stdout), work: stderr.split('\n').filter(Boolean) };
  };
  return { ...made, run };
}

const writes = ({ report }) => report.scan.tools.flatMap(({ writes }) => writes.map(({ key }) => key));

test('a second scan gives the same report without ts-morph, even if the files were saved again', () => {
  const { run, write } = watched(AGENT);
  const first = run('scan');
  write(AGENT);
  expect([writes(first), first.work]).toEqual([['charge_a'], ['load', 'scan']]);
  expect(run('scan')).toEqual({ report: first.report, work: [] });
});

test('every change that a scan could see is seen', () => {
  const { run, write, dir } = watched(AGENT);
  const keys = join(dir, 'lib/keys.js');
  const after = (change: () => void) => (change(), writes(run('scan', 'agent')));
  expect(after(() => utimesSync(keys, 1, 1))).toEqual(['charge_a']);
  // An import from outside the folder, with the same size and time.
  expect(after(() => (write({ 'lib/keys.js': "export const KEY = 'charge_b';" }), utimesSync(keys, 1, 1)))).toEqual([
    'charge_b',
  ]);
  // A new file that the same import now means.
  expect(after(() => write({ 'lib/keys.ts': "export const KEY = 'charge_c';" }))).toEqual(['charge_c']);
  expect(after(() => write({ 'base.json': AGENT['base.json'].replace('lib/keys', 'lib/other') }))).toEqual([
    'charge_o',
  ]);
  expect(after(() => write({ 'agent/zip.ts': tool('zip', "memory.set('zip', args.zip)") }))).toEqual([
    'charge_o',
    'zip',
  ]);
  expect(after(() => rmSync(join(dir, 'agent/tools.ts')))).toEqual(['zip']);
});

test('a cache that is damaged, or cannot be written, changes nothing', () => {
  const { run, dir } = watched(AGENT);
  const first = run('scan');
  const entry = join(dir, CACHE, readdirSync(join(dir, CACHE))[0]);
  writeFileSync(entry, readFileSync(entry, 'latin1').replaceAll('charge_a', 'charge_x'), 'latin1');
  expect(run('scan')).toEqual(first);
  writeFileSync(entry, readFileSync(entry).subarray(0, statSync(entry).size >> 1));
  expect(run('scan')).toEqual(first);
  rmSync(join(dir, CACHE), { recursive: true });
  writeFileSync(join(dir, CACHE), '');
  expect(run('scan')).toEqual(first);
});

test('a project with no node_modules is given none', () => {
  const { cli, dir } = project({ ...AGENT, '.git/HEAD': '' });
  rmSync(join(dir, 'node_modules'), { recursive: true });
  expect([cli(['scan']).status, existsSync(join(dir, 'node_modules'))]).toEqual([0, false]);
});

test('contracts that share an agent share one scan, and with the cache good its tools still run', () => {
  const files = agentFiles({
    tools: `import { readFileSync } from 'node:fs';
      ${tool('pick', "memory.set('charge', args.charge)")}
      ${tool('transfer', "return { package: { charge: readFileSync('mode.txt', 'utf8') === 'on' ? memory.get('charge') : null } }")}`,
    journeys: { usual: [{ tool: 'pick', args: { charge: 'Tidewater Cafe' } }, 'transfer'] },
    questions: { charge: { ask: 'Which charge?', fact: 'charge' } },
  });
  const contract = files['specs/desk.contract.ts'];
  const { run, write } = watched({
    ...files,
    'specs/a.contract.ts': contract,
    'specs/b.contract.ts': contract,
    'mode.txt': 'on',
  });
  const statuses = ({ report, work }) => [
    report.contracts.map(({ id, questions }) => `${id} ${questions[0].status}`),
    work,
  ];
  expect(statuses(run('check'))).toEqual([
    ['a answered', 'b answered', 'desk answered'],
    ['load', 'scan'],
  ]);
  write({ 'mode.txt': 'off' });
  expect(statuses(run('check'))).toEqual([['a lost', 'b lost', 'desk lost'], []]);
});
