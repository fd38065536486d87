import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { needs } from '../support/optional.js';
import { REPO } from '../support/project.js';
import {
  CONTRACT,
  contract,
  copyOfSource,
  folder,
  JSON_REPORT,
  MANIFEST,
  screenTest,
  SPEC,
  testsIn,
  tools,
  type Folder,
} from './support.js';

const VITEST = `vitest@${MANIFEST.devDependencies.vitest}`;
const SCRIPTS = { test: 'vitest run' };
/** A build and two installs, on a machine that is running other tests too. */
const SLOW = 600_000;

// Every project here has spaces in its path.
const top = realpathSync(mkdtempSync(join(tmpdir(), 'my projects ')));
const tarball = join(top, `deskcheck-${MANIFEST.version}.tgz`);
const app = folder(join(top, 'support agent'));
/** It holds the install that the smaller projects, in its subfolders, share. */
const workspace = folder(join(top, 'work space'));
let packed: string[];

beforeAll(() => {
  const source = copyOfSource(join(top, 'source'));
  cpSync(join(REPO, 'dist'), join(source.dir, 'dist'), { recursive: true });
  symlinkSync(join(REPO, 'node_modules'), join(source.dir, 'node_modules'));
  source.must('npm', 'pack', '--ignore-scripts', '--pack-destination', top);
  packed = source
    .must('tar', '-tzf', tarball)
    .replaceAll(/^package\//gm, '')
    .trim()
    .split('\n');

  workspace.write({
    'package.json': { private: true, workspaces: ['packages/*'], scripts: SCRIPTS },
    'packages/orders/package.json': { name: 'orders', type: 'module', scripts: SCRIPTS },
    'packages/returns/package.json': { name: 'returns', scripts: SCRIPTS },
  });
  workspace.install(tarball, VITEST);
}, SLOW);
afterAll(() => rmSync(top, { recursive: true, force: true }));

/** What Vitest says of the contract `desk`, or of one with another id. */
const verdicts = ({ id = 'desk', journey = 'passed', question = 'passed' } = {}) =>
  [`passed ${id} agent`, `${journey} ${id} journey: late order`, `${question} ${id} question: order`].sort();

function npmTest(project: Folder, ...args: string[]) {
  rmSync(join(project.dir, 'report.json'), { force: true });
  const { status, output } = project.run('npm', 'test', '--', ...JSON_REPORT, ...args);
  if (!existsSync(join(project.dir, 'report.json'))) throw new Error(output);
  return [status, ...testsIn(project)];
}

describe('the package', () => {
  test('holds the build, the manual, the Python worker and the licence, and nothing else', () => {
    const wanted =
      /^(dist\/.+\.(js|d\.ts)|dist\/(commonjs\/package\.json|build-id|LICENSES\.txt)|docs\/.+\.md|python\/.+\.py)$/;
    expect(packed.filter((name) => !wanted.test(name)).sort()).toEqual([
      'CHANGELOG.md',
      'LICENSE',
      'README.md',
      'dist/chunks/redis_lua.mjs',
      'dist/chunks/redis_lua.wasm',
      'dist/chunks/sqlite3.wasm',
      'package.json',
    ]);
    expect(packed).toContain('python/worker.py');
    expect(workspace.read('node_modules/deskcheck/LICENSE')).toMatch(new RegExp(`^${MANIFEST.license} License\n`));
  });

  test('passes publint', async () => {
    const { messages } = await publint({ pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer } });
    expect(messages).toEqual([]);
  });

  test('passes Are the Types Wrong', async () => {
    const result = await checkPackage(createPackageFromTarballData(new Uint8Array(readFileSync(tarball))));
    expect(result).toMatchObject({ types: { kind: 'included' }, problems: [] });
  });
});

describe('an install gates npm test', () => {
  test(
    'from a tarball: init, check, approve and loadFixture',
    () => {
      app.write({ 'package.json': { type: 'module', scripts: SCRIPTS }, 'agent/tools.ts': tools('orderId') });
      app.install(tarball, VITEST);
      const deskcheck = (...args: string[]) => app.run('npx', '--no', 'deskcheck', ...args);
      const failing = () => npmTest(app).filter((entry) => !String(entry).startsWith('passed'));

      expect(deskcheck('init').status).toBe(0);
      expect(deskcheck('check')).toMatchObject({ status: 1, stdout: expect.stringContaining('fact-lost') });
      expect(failing()).toEqual([1, 'failed handoff question: order_id']);

      const wording = `wording: { confirm: { spoken: 'before', source: { text: 'They have your order.' }, promises: ['order_id'] } },`;
      app.write({
        'agent/tools.ts': tools(),
        'specs/handoff.contract.ts': app
          .read('specs/handoff.contract.ts')
          .replace('questions:', `${wording} $&`)
          .replace('handoff: {', "$& package: { result: 'package' },"),
      });
      const { contracts } = JSON.parse(deskcheck('check', '--update', '--json').stdout);
      app.write({ 'test/screen.test.ts': screenTest('handoff', contracts[0].journeys[0]) });
      expect(failing()).toEqual([1, 'failed handoff wording: confirm']);
      expect(deskcheck('approve').status).toBe(0);
      expect(failing()).toEqual([0]);
      expect(testsIn(app)).toContain('passed the screen shows the order');
    },
    SLOW,
  );

  test(
    'from a git URL of the source as it is, which npm has to build',
    () => {
      const source = copyOfSource(join(top, 'deskcheck clone'));
      source.must('git', 'init', '--quiet');
      source.must('git', 'add', '.');
      const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'];
      source.must('git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '--quiet', '-m', 'All');

      const project = folder(join(top, 'from git')).write({
        'package.json': { type: 'module', scripts: SCRIPTS },
        'agent/tools.ts': tools('orderId'),
        'specs/desk.contract.ts': CONTRACT,
        'specs/desk.spec.ts': SPEC,
      });
      project.install(`git+${pathToFileURL(source.dir)}`, VITEST);
      expect(npmTest(project)).toEqual([1, ...verdicts({ question: 'failed' })]);
      project.write({ 'agent/tools.ts': tools() });
      expect(npmTest(project, '-u')).toEqual([0, ...verdicts()]);
    },
    SLOW,
  );
});

describe('module systems', () => {
  // Node before 20.19 cannot require an ES module. With this flag no Node can.
  const flag = '--no-experimental-require-module';
  const strictly = process.allowedNodeEnvironmentFlags.has(flag) ? [flag] : [];

  test('an agent, contract and spec file in CommonJS', () => {
    const commonJs = (key?: string) => tools(key, (name) => `exports.${name}`);
    const project = folder(join(workspace.dir, 'common js')).write({
      'package.json': { type: 'commonjs', scripts: { test: 'vitest run --globals' } },
      'agent/tools.js': commonJs('orderId'),
      'specs/desk.contract.js': `const { defineContract } = require('deskcheck');\nmodule.exports = ${contract('../agent/tools.js')};`,
      'specs/desk.spec.js': `const { testContracts } = require('deskcheck/vitest');\ndescribe('handoff', () => testContracts());`,
      'script.js': `const { check } = require('deskcheck');
        const { loadFixture } = require('deskcheck/fixtures');
        check().then(({ findings }) => console.log(JSON.stringify({
          errors: findings.filter(({ severity }) => severity === 'error'),
          questions: Object.keys(require('./specs/desk.contract.js').questions),
          sent: loadFixture('desk', 'late order').handoff.package,
        })));`,
    });
    expect(npmTest(project)).toEqual([1, ...verdicts({ id: 'handoff desk', question: 'failed' })]);
    project.write({ 'agent/tools.js': commonJs() });
    expect(npmTest(project, '-u')).toEqual([0, ...verdicts({ id: 'handoff desk' })]);
    expect(JSON.parse(project.must('node', ...strictly, 'script.js'))).toEqual({
      errors: [],
      questions: ['order'],
      sent: { order: 'A-1042' },
    });
  });

  test.each(['deskcheck', 'deskcheck/fixtures', 'deskcheck/vitest'])('require gives all that %s exports', (entry) => {
    const names = (loaded: string) => `console.log(Object.keys(${loaded}).sort())`;
    expect(workspace.must('node', ...strictly, '-e', names(`require('${entry}')`))).toBe(
      workspace.must('node', '--input-type=module', '-e', names(`await import('${entry}')`)),
    );
  });

  test.each([
    { type: 'module', module: 'node16', moduleResolution: 'node16' },
    { type: 'commonjs', module: 'node16', moduleResolution: 'node16' },
    { type: 'commonjs', module: 'commonjs', moduleResolution: 'node10' },
    { type: 'module', module: 'esnext', moduleResolution: 'bundler' },
  ])('TypeScript has the types in a $type package under $moduleResolution', ({ type, ...options }) => {
    const project = folder(join(workspace.dir, `${type} ${options.moduleResolution}`)).write({
      'package.json': { type },
      'tsconfig.json': {
        compilerOptions: {
          ...options,
          strict: true,
          noEmit: true,
          skipDefaultLibCheck: true,
          target: 'es2022',
          types: [],
        },
      },
      'desk.contract.ts': CONTRACT,
      'desk.spec.ts': SPEC,
      'wrong.ts': `import { check } from 'deskcheck';
        import { loadFixture } from 'deskcheck/fixtures';
        import { testContracts } from 'deskcheck/vitest';
        check({ update: 'yes' });
        loadFixture('desk', 'late order').sesion;
        testContracts({ contracts: 7 });`,
    });
    const { stdout } = project.run('node', join(REPO, 'node_modules/typescript/bin/tsc'));
    expect(stdout.match(/^\S[^,\n]*/gm)).toEqual(['wrong.ts(4', 'wrong.ts(5', 'wrong.ts(6']);
  });
});

describe('a workspace', () => {
  const [orders, returns] = ['orders', 'returns'].map((name) => folder(join(workspace.dir, 'packages', name)));
  const screen = 'passed the screen shows the order';

  beforeAll(() => {
    for (const [id, project] of Object.entries({ orders, returns })) {
      project.write({
        'agent/tools.ts': tools(),
        [`specs/${id}.contract.ts`]: CONTRACT,
        'specs/handoff.spec.ts': SPEC,
        'test/screen.test.ts': screenTest(id, 'late order'),
      });
      project.must('npx', '--no', 'deskcheck', 'check');
    }
    returns.write({ 'agent/tools.ts': tools('orderId') });
  });

  test('is checked from a package, with the install hoisted', () => {
    expect(existsSync(join(orders.dir, 'node_modules/deskcheck'))).toBe(false);
    expect(npmTest(orders)).toEqual([0, ...[...verdicts({ id: 'orders' }), screen].sort()]);
  });

  test('is checked from its root by the command line', () => {
    const check = (name: string) => workspace.run('npx', '--no', 'deskcheck', 'check', `packages/${name}`).status;
    expect([check('orders'), check('returns')]).toEqual([0, 1]);
    expect(existsSync(join(workspace.dir, 'generated'))).toBe(false);
  });

  test("is checked from its root by Vitest's projects", () => {
    workspace.write({ 'projects.config.mjs': `export default { test: { projects: ['packages/*'] } };` });
    const broken = verdicts({ id: 'returns', journey: 'failed', question: 'failed' });
    expect(npmTest(workspace, '--config=projects.config.mjs')).toEqual([
      1,
      ...[...verdicts({ id: 'orders' }), ...broken, screen, screen].sort(),
    ]);
  });
});

describe('versions', () => {
  const { NODE_24 } = process.env;
  const node24 = NODE_24 && join(NODE_24, 'bin');
  const own = Number.parseInt(process.versions.node);

  test.for([
    { vitest: 3, node: own },
    { vitest: 4, node: 24 },
    { vitest: 5, node: 24 },
  ])('Vitest $vitest on Node $node gates, and -u rewrites a fixture', ({ vitest, node }, context) => {
    const installed = join(vitest === 4 ? REPO : join(REPO, `test/adoption/vitest-${vitest}`), 'node_modules/vitest');
    const missing = !existsSync(installed)
      ? `Run npm ci in test/adoption/vitest-${vitest}.`
      : node !== own && !node24 && 'Set NODE_24 to the folder that holds bin/node of Node 24.';
    needs(context, 'REQUIRE_VERSIONS', missing);

    const path = [node !== own && node24, process.env.PATH].filter(Boolean).join(delimiter);
    const project = folder(join(workspace.dir, `vitest ${vitest}`), { PATH: path }).write({
      'package.json': { type: 'module', scripts: { test: 'node node_modules/vitest/vitest.mjs run' } },
      'agent/tools.ts': tools('orderId'),
      'specs/desk.contract.ts': CONTRACT,
      'specs/desk.spec.ts': SPEC,
    });
    // A copy of its own, so that deskcheck imports this Vitest and not the workspace's.
    const copy = 'node_modules/deskcheck';
    cpSync(join(workspace.dir, copy), join(project.dir, copy), { recursive: true });
    symlinkSync(installed, join(project.dir, 'node_modules/vitest'));
    expect(project.must('node', 'node_modules/vitest/vitest.mjs', '--version')).toMatch(
      new RegExp(`vitest/${vitest}\\..* node-v${node}\\.`),
    );

    expect(npmTest(project)).toEqual([1, ...verdicts({ question: 'failed' })]);
    project.write({ 'agent/tools.ts': tools() });
    expect(npmTest(project)).toEqual([1, ...verdicts({ journey: 'failed' })]);
    expect(npmTest(project, '-u')).toEqual([0, ...verdicts()]);
    expect(JSON.parse(project.read('generated/desk/late-order.json')).handoff.package).toEqual({ order: 'A-1042' });
  });
});
