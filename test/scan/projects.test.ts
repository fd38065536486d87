import { describe, expect, it } from 'vitest';
import { byTool, scanBody, scanProject } from './project.js';

const plainTool = (name: string, body = `state.${name} = 1;`) =>
  `export const ${name} = { name: '${name}', execute(args, { state }) { ${body} } };`;
const range = (length: number) => Array.from({ length }, (_, index) => index);

describe('files', () => {
  it('resolves aliases, barrels, namespaces and .js specifiers', () => {
    const result = scanProject({
      'base.json': `{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }`,
      'tsconfig.json': `{ "extends": ["missing-package/tsconfig.json", "./base.json"], /* a comment */ }`,
      'src/lib/keys.ts': `export default 'port'; export const DAY = 'day';`,
      'src/lib/index.ts': `export * from './keys.js'; export { default as PORT } from './keys.js';`,
      'src/agent.ts': `import * as lib from '@/lib'; ${plainTool('pick', 'state[lib.PORT] = state[lib.DAY] = 1;')}`,
    });
    expect(byTool(result, 'writes')).toEqual({ pick: ['day', 'port'] });
  });

  it('reads CommonJS', () => {
    const result = scanProject({
      'hold.cjs': `exports.hold = function (state) { state.held = true; };`,
      'keys.js': `module.exports = { PORT: 'port' };`,
      'agent.js': `const { tool } = require('@openai/agents'); const { hold } = require('./hold.cjs'); const keys = require('./keys');
        module.exports = tool({ name: 'pick', execute(_, rc) { var s = rc.context; hold(s); s[keys.PORT] = 1; } });`,
    });
    expect(byTool(result, 'writes')).toEqual({ pick: ['held', 'port'] });
  });

  it('skips dependencies, output, tests and contracts', () => {
    const skipped = ['node_modules/x/a.js', 'dist/a.js', 'a.test.ts', '__tests__/a.ts', 'a.contract.ts', 'a.d.ts'];
    const files = Object.fromEntries(skipped.map((name) => [name, plainTool('skipped')]));
    expect(byTool(scanProject({ ...files, 'a.mts': plainTool('kept') }), 'writes')).toEqual({ kept: ['kept'] });
  });

  it('scans a folder, or what the entries import', () => {
    const files = {
      'a/index.ts': `export * from '../b/tools.js';`,
      'b/tools.ts': plainTool('b'),
      'c/tools.ts': plainTool('c'),
    };
    expect(scanProject(files, { dir: 'c' }).tools.map((tool) => tool.file)).toEqual(['c/tools.ts']);
    expect(scanProject(files, { entries: ['a/index.ts'] }).tools.map((tool) => tool.file)).toEqual(['b/tools.ts']);
    expect(scanProject(files, { dir: 'missing' }).tools).toEqual([]);
  });
});

describe('awkward source', () => {
  it('ends on recursion and on cycles of imports', () => {
    const result = scanProject({
      'a.ts': `export * from './b.js'; export { loop } from './b.js'; import { odd } from './b.js';
        export function even(s, n) { s.even = n; return odd(s, n - 1) + odd(s, n - 2); }`,
      'b.ts': `export * from './a.js'; export { loop } from './a.js'; import { even } from './a.js';
        export function odd(s, n) { s.odd = n; return even(s, n - 1); }`,
      'agent.ts': `import { even, loop, missing } from './a.js';
        class Chain { next = new Chain(); }
        ${plainTool('pick', 'even(state, 9); loop(); missing(); new Chain(); const o = {}; o.o = o; Object.assign(o, o); return o;')}`,
    });
    expect(byTool(result, 'writes')).toEqual({ pick: ['even', 'odd'] });
  });

  it('ends on calls that fan out', () => {
    const helpers = range(30).map((n) => `function f${n}(o) { f${n + 1}({ ...o }); f${n + 1}({ ...o }); }`);
    const result = scanBody(
      'f0({ trip }); trip.after = 1;',
      `${helpers.join('\n')} function f30(o) { o.trip.deep = 1; }`,
    );
    expect(byTool(result, 'writes')).toEqual({ only: ['after', 'deep'] });
  });

  it('ends on tools that build their own agent again', () => {
    const result =
      scanProject(`export const build = (n) => ({ name: 'level' + n, execute(_, { state }) { state.n = 1; build(n + 'x'); } });
      build('');`);
    expect(result.tools.length).toBeLessThan(20);
  });

  it('goes on past broken and very deep files', () => {
    const result = scanProject({
      'broken.ts': `export const = { name: 'x', execute( { ]] class { import from; a.; b[] = ; for (const of x) ; ({ ...  , = } = 1)`,
      'deep.js': `export const a = ${'['.repeat(20_000)}${']'.repeat(20_000)};`,
      'long.js': `export const b = ${range(20_000)
        .map(() => 'x')
        .join(' + ')};`,
      'agent.ts': plainTool('pick'),
    });
    expect(byTool(result, 'writes')).toEqual({ pick: ['pick'] });
  });

  it('scans a thousand tools', () => {
    const files = range(250).map((file) => [
      `tools${file}.ts`,
      `import { keep } from './keep.js';\n` +
        range(4)
          .map((n) => plainTool(`t${file}_${n}`, `keep(state, 'k${file}_${n}', state.ref);`))
          .join('\n'),
    ]);
    const { tools } = scanProject({
      ...Object.fromEntries(files),
      'keep.ts': 'export const keep = (s, k, v) => { s[k] = v; };',
    });
    expect(tools).toHaveLength(1000);
    expect(
      tools.filter(({ name, writes }) => writes.length !== 1 || writes[0]?.key !== name.replace('t', 'k')),
    ).toEqual([]);
  });
});

it('skips a minified bundle, whatever its name', () => {
  const tool = (name: string) => `export const ${name}={name:"${name}",execute(a,c){c.state.port=a.port}};`;
  const { tools } = scanProject({
    'public/index-B5k6.js': tool('old') + 'a=1;'.repeat(2000),
    'agent.js': tool('pick'),
  });
  expect(tools.map(({ name }) => name)).toEqual(['pick']);
});

it('lists the named stores that nothing uses', () => {
  const files = {
    'notes.ts': 'export const notes = new Map();',
    'agent.ts': `import { notes } from './notes.js';
      export const pick = { name: 'pick', execute: ({ port }) => notes.set('port', port) };`,
  };
  const { unusedStores } = scanProject(files, { stores: ['notes.ts#notes', 'note.ts#notes', 'jotter'] });
  expect(unusedStores).toEqual(['note.ts#notes', 'jotter']);
});

it('scans what a folder re-exports from outside it', () => {
  const files = {
    'common/pick.ts': `export const pick = { name: 'pick', execute(args, { state }) { state.port = args.port; } };`,
    'ferry/tools.ts': `export * from '../common/pick.js';`,
  };
  expect(scanProject(files, { dir: 'ferry' }).tools.map(({ name }) => name)).toEqual(['pick']);
});
