import { expect, test } from 'vitest';
import { findingsFor, tool } from '../support/agent.js';
import { installed, outcomesOf, startAgent } from './support.js';

const plain = (module: string, more = {}) => ({ framework: 'plain' as const, module, ...more });
const TSCONFIG = `{ // As editors allow it.
  "compilerOptions": { "baseUrl": ".", "paths": { "@/*": ["lib/*"] }, "experimentalDecorators": true, }, }`;

test('a TypeScript agent loads as its own build would, in a folder with spaces', async () => {
  const tools = `import { rate } from '@/rates'; import { own } from '../lib/own.js'; import { Kind } from '../lib/types';
    import data from './data.json' with { type: 'json' }; import prompt from './prompt.md'; import './style.module.css';
    import fs from 'node:fs'; import path from 'path'; import legacy, { named } from 'legacy'; import compiled from 'compiled';
    import { early } from '../lib/cycle-a';
    const late = await new Promise((done) => setTimeout(done, 1000, 'awaited'));
    const label = (owner, key) => void (owner.labelled = key);
    class Card { @label block() {} }
    enum Tier { Gold = 'gold' }
    ${tool(
      'all',
      `return [rate, own, early, data.n, prompt, late, new Card().labelled, Tier.Gold, legacy(), named, compiled, (await import('./lazy')).default,
      ...[new URL('prompt.md', import.meta.url), path.join(__dirname, 'prompt.md'), import.meta.dirname + '/prompt.md'].map((file) => fs.existsSync(file))]`,
    )}
    ${tool('fails', `throw new Error('no')`)}`;
  const files = {
    'tsconfig.json': TSCONFIG,
    'lib/rates.ts': 'export const rate: number = 3;',
    'lib/types.ts': 'export type Kind = string;',
    'lib/own.ts': `import { fileURLToPath } from 'url'; import { dirname, basename } from 'path';
      const __filename = fileURLToPath(import.meta.url), __dirname = dirname(__filename); export const own = basename(__dirname);`,
    'lib/cycle-a.ts': `import { basename } from 'node:path'; export { early } from './cycle-b'; export function base(p) { return basename(p) }`,
    'lib/cycle-b.ts': `import { base } from './cycle-a'; export const early = base('a/b');`,
    'agent/data.json': '\ufeff{ "n": 1 }',
    'agent/prompt.md': 'Be\r\nkind',
    'agent/style.module.css': '',
    'agent/lazy.ts': `export default 'lazy';`,
    ...installed('legacy', `module.exports = Object.assign(() => 'called', { named: 'named' })`, 'commonjs'),
    ...installed('compiled', `exports.__esModule = true; exports.default = 'default'`, 'commonjs'),
  };
  const { call, run } = await startAgent({ tools, files }, 'my agent (100%) é');
  expect(await call('all')).toEqual([
    3,
    'lib',
    'b',
    1,
    'Be\nkind',
    'awaited',
    'block',
    'gold',
    'called',
    'named',
    'default',
    'lazy',
    true,
    true,
    true,
  ]);
  expect((await run({ steps: [{ tool: 'fails' }] })).failure?.at).toEqual({ file: './agent/tools.ts', line: 12 });
});

test.each([
  [
    'tools.js',
    `const { basename } = require('path'); sloppy = basename(__filename); module.exports = [{ name: 'ping', execute: () => sloppy }];`,
  ],
  [
    'tools.cjs',
    `#!/usr/bin/env node\n'use strict'; exports.ping = { execute: () => require('./name.json') }; if (require.main === module) process.exit(1);`,
  ],
  [
    'tools.mjs',
    `const name = await Promise.resolve('tools.mjs'); export default new Map([['ping', { execute: () => name }]]);`,
  ],
])('a JavaScript agent loads: %s', async (name, source) => {
  const files = { [`agent/${name}`]: source, 'agent/name.json': `"${name}"` };
  const { call } = await startAgent({ tools: '', files, agent: plain(`../agent/${name}`) });
  expect(await call('ping')).toBe(name);
});

test('an exported factory is called once a run with the context', async () => {
  const tools = `export async function build({ memory, send }) {
    let calls = 0;
    memory.set('built', true);
    return { tools: [{ name: 'ping', execute() { send('Hello'); memory.set('calls', ++calls) } }] };
  }`;
  const { run } = await startAgent({
    tools,
    agent: plain('../agent/tools.ts', { export: 'build' }),
    journeys: { one: ['ping'] },
  });
  for (const trace of [await run(), await run()])
    expect(trace).toMatchObject({
      start: { built: true },
      steps: [{ writes: { calls: 1 } }],
      ledger: [{ kind: 'speech', payload: 'Hello' }, { kind: 'result' }],
    });
});

test('mocks swap files, aliases, packages and built-ins, and may import the original', async () => {
  const { outcomes } = await outcomesOf(
    { all: 'return [db, mail, viaPath, pay, absent, hostname(), rate, kept]' },
    {
      tools: `import { db } from '@/db'; import { mail } from '@/mail'; import { mail as viaPath } from '../lib/mail.js';
        import pay from 'pay'; import absent from 'absent'; import { hostname } from 'os'; import { rate, kept } from '../lib/rates';`,
      mocks: {
        '../lib/db.ts': './fake.ts',
        '@/mail': './fake.ts',
        pay: './fake-pay.ts',
        absent: 'fake.ts',
        'node:os': './fake',
        '../lib/rates': './rates.ts',
      },
      files: {
        'tsconfig.json': TSCONFIG,
        'lib/db.ts': `throw new Error('real'); export const db = 1;`,
        'lib/mail.ts': `export const mail = 'real';`,
        'lib/rates.ts': 'export const rate = 1, kept = 2;',
        'specs/fake.ts': `export const db = 'db', mail = 'mail', hostname = () => 'host'; export default 'absent';`,
        'specs/fake-pay.ts': `import real from 'pay'; export default 'not ' + real;`,
        'specs/rates.ts': `export * from '../lib/rates'; export const rate = 9;`,
        ...installed('pay', `export default 'real'`),
      },
    },
  );
  expect(outcomes.all).toEqual(['db', 'mail', 'mail', 'not real', 'absent', 'host', 9, 2]);
});

test('a package that cannot be imported fails only the tool that uses it', async () => {
  const { outcomes } = await outcomesOf(
    {
      unused: 'return 1',
      absent: 'try { new Client() } catch {}',
      broken: 'connect()',
      optional: `try { require('extra') } catch { return 2 }`,
    },
    {
      tools: `import { Client } from 'absent'; import { connect } from 'broken';`,
      files: installed('broken', `throw new Error('no key')`),
    },
  );
  expect(outcomes).toEqual({
    unused: 1,
    absent: `import-failed: uses "absent", which is not installed. Mend that, or swap it in the contract: mocks: { 'absent': './fake.ts' }`,
    broken: expect.stringContaining('uses "broken", which fails on import (no key).'),
    optional: 2,
  });
});

test('an export that throws when it is read does not hide the tools', async () => {
  const tools = `export const env = new Proxy({}, { get() { throw new Error('unset') } }); ${tool('ping', 'return 1')}`;
  expect(await (await startAgent({ tools })).call('ping')).toBe(1);
});

test.each([
  [
    { tools: '', agent: plain('../agent/tool.ts') },
    'the agent cannot be compiled: there is no module "../agent/tool.ts"',
  ],
  [{ tools: '', agent: plain('agent/tools.ts') }, 'the agent cannot be compiled: there is no module "agent/tools.ts"'],
  [{ tools: `\nimport './gone';` }, 'the agent cannot be compiled: Could not resolve "./gone" (agent/tools.ts:2)'],
  [{ tools: '\nconst = 1' }, 'the agent cannot be compiled: Expected identifier but found "=" (agent/tools.ts:2)'],
  [{ tools: '', mocks: { pg: './gone.ts' } }, 'the agent cannot be compiled: mocks: there is no module ./gone.ts'],
  [
    { tools: `\nthrow new Error('KEY is unset')` },
    'loading ../agent/tools.ts (agent/tools.ts:2) threw: KEY is unset\nThe environment starts clean.',
  ],
  [{ tools: 'export function build() {}' }, 'name a function that returns them in agent.export (build).'],
  [
    { tools: 'export function build() {}', agent: plain('../agent/tools.ts', { export: 'biuld' }) },
    'has no export "biuld". Did you mean "build"?',
  ],
])('an agent that cannot be loaded is explained: %#', async (agent, message) => {
  expect(await findingsFor({ ...agent, journeys: { call: ['transfer'] } })).toEqual([expect.stringContaining(message)]);
});
