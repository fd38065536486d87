import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { check } from '../../harness/index.js';
import { agentFiles, listed, tool, type Agent } from '../support/agent.js';
import { needs } from '../support/optional.js';
import { project, REPO } from '../support/project.js';
import { loopback } from './support.js';

const MODULES = join(REPO, 'test/native/node_modules');

/** A project with the real addons, and `data/app.db` with three rows, of which the last is still in its log. */
function withDatabase(agent: Agent) {
  const app = project(agentFiles(agent));
  for (const name of ['better-sqlite3', 'sqlite3', 'libsql', '@libsql', 'bcrypt', 'classic-level'])
    symlinkSync(join(MODULES, name), join(app.dir, 'node_modules', name));
  mkdirSync(join(app.dir, 'data'));
  const db = createRequire(`${MODULES}/`)('better-sqlite3')(join(app.dir, 'data/app.db'));
  onTestFinished(() => void db.close());
  db.exec('create table t (id); insert into t values (1), (2); pragma journal_mode = wal; insert into t values (3)');
  const digest = () =>
    app
      .files()
      .filter((file) => !file.startsWith('generated'))
      .map(
        (file) =>
          `${file} ${createHash('sha1')
            .update(readFileSync(join(app.dir, file)))
            .digest('hex')}`,
      );
  const before = digest();
  /** What each journey's tool returned, or why the check stopped. Every file of the project must be as it was. */
  const results = (node = process.execPath) => {
    const bin = join(REPO, 'dist/cli/bin.js');
    const { stdout } = spawnSync(node, [bin, 'check', '--json'], { cwd: app.dir, env: {}, encoding: 'utf8' });
    expect(digest()).toEqual(before);
    const { errors } = JSON.parse(stdout);
    if (errors.length > 0) return errors.map(({ code, message }) => `${code}: ${message.replace(/^.*?\) /, '')}`);
    return Object.keys(agent.journeys).map(
      (name) => JSON.parse(app.read(`generated/desk/${name}.json`)).session.result,
    );
  };
  return results;
}

function toolsOf(top: string, bodies: Record<string, string>, contract: Partial<Agent> = {}): Agent {
  const tools = Object.entries(bodies).map(([name, body]) =>
    tool(name, `state.result = await (async () => { ${body} })();`),
  );
  return {
    tools: `${top}; const real = import.meta.dirname + '/../data/';\n${tools.join('')}`,
    journeys: Object.fromEntries(Object.keys(bodies).map((name) => [name, [name]])),
    handoff: undefined,
    ...contract,
  };
}

const SYNC =
  'const open = (file) => { const db = new Database(file); return { db, run: (sql) => db.exec(sql), one: (sql) => db.prepare(sql).get() } }';
const DRIVERS = {
  'better-sqlite3': `import Database from 'better-sqlite3'; ${SYNC}`,
  libsql: `import Database from 'libsql'; ${SYNC}`,
  'node:sqlite': `import { DatabaseSync as Database } from 'node:sqlite'; ${SYNC}`,
  sqlite3: `import sqlite from 'sqlite3'; import { promisify } from 'node:util';
    const open = (file) => { const db = new sqlite.Database(file); return { run: promisify(db.exec.bind(db)), one: promisify(db.get.bind(db)) } }`,
  '@libsql/client': `import { createClient } from '@libsql/client';
    const open = (file) => { const db = createClient({ url: 'file:' + file }); return { run: (sql) => db.executeMultiple(sql), one: async (sql) => (await db.execute(sql)).rows[0] } }`,
};

const COUNT = (table = 't') => `return (await one('select count(*) n from ${table}')).n`;
const DELETE = `await run('delete from t where id = 1'); ${COUNT()}`;

test.for(Object.keys(DRIVERS))('%s works on a fresh copy of the real database', (driver, context) => {
  const isBuiltIn = driver !== 'node:sqlite' || Number.parseInt(process.versions.node) >= 24;
  const { NODE_24 } = process.env;
  needs(
    context,
    'REQUIRE_VERSIONS',
    !isBuiltIn && !NODE_24 && 'Set NODE_24 to the folder that holds bin/node of Node 24.',
  );
  const results = withDatabase(
    toolsOf(DRIVERS[driver], {
      absolute: `const { run, one } = open(real + 'app.db'); ${DELETE}`,
      relative: `const { run, one } = open('data/app.db'); ${DELETE}`,
      fresh: `const { one } = open('./data/app.db'); ${COUNT()}`,
      reopened: `await open('data/app.db').run('delete from t'); const { one } = open(real + 'app.db'); ${COUNT()}`,
      created: `const { run, one } = open(real + 'new.db'); await run('create table t (id)'); ${COUNT()}`,
      attached: `const { run, one } = open(':memory:'); await run("/* all */ attach database '" + real + "app.db' as old; delete from old.t where id > 1"); ${COUNT('old.t')}`,
      vacuumed: `await open('data/app.db').run("vacuum into '" + real + "copy.db'"); const { one } = open('data/copy.db'); ${COUNT()}`,
      text: `const { one } = open(':memory:'); return (await one("select 'a; attach the label' t")).t`,
    }),
  );
  expect(results(isBuiltIn ? undefined : join(NODE_24, 'bin/node'))).toEqual([
    2,
    2,
    3,
    0,
    0,
    1,
    3,
    'a; attach the label',
  ]);
});

test("a connection that closes after its run leaves the next run's database alone", () => {
  // sqlite3 closes on another thread, so it takes many runs for one to meet the next.
  const body = `await open('data/app.db').run('delete from t where id = 1'); const { one } = open('data/app.db'); ${COUNT()}`;
  const agent = toolsOf(DRIVERS.sqlite3, { reopened: body });
  agent.journeys = Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`run-${at}`, ['reopened']]));
  expect(withDatabase(agent)()).toEqual(Array(150).fill(2));
});

test('a backup goes to the scratch folder', () => {
  const backup = `await open('data/app.db').db.backup(real + 'backup.db'); const { one } = open('data/backup.db'); ${COUNT()}`;
  expect(withDatabase(toolsOf(DRIVERS['better-sqlite3'], { backup }))()).toEqual([3]);
});

test('a file whose name SQLite computes, and a remote database, are refused', async () => {
  const { port, seen } = await loopback();
  const results = withDatabase(
    toolsOf(DRIVERS.libsql, {
      bound: `try { open(':memory:').db.prepare('attach ? as old').run(real + 'app.db') } catch {}`,
      remote: `open('http://127.0.0.1:${port}').run('delete from t')`,
      replica: `new Database('data/app.db', { syncUrl: 'http://127.0.0.1:${port}' }).sync()`,
    }),
  );
  expect(results()).toEqual([
    expect.stringMatching(/^write-refused: gave SQLite a file whose name it computes/),
    ...Array(2).fill(expect.stringContaining(`connection-refused: tried to connect to 127.0.0.1:${port}`)),
  ]);
  expect(seen.connections).toBe(0);
});

test('another addon is refused by name when it is used, unless the contract allows it or it only computes', () => {
  const top = `import { ClassicLevel } from 'classic-level'; import bcrypt from 'bcrypt'`;
  const store = (folder: string) =>
    `const db = new ClassicLevel(${folder}); await db.put('a', 'kept'); return db.get('a')`;
  const hash = `return bcrypt.compare('4821', await bcrypt.hash('4821', 4))`;
  expect(withDatabase(toolsOf(top, { hash }))()).toEqual([true]);
  expect(withDatabase(toolsOf(top, { store: `try { ${store("real + 'level'")} } catch {}` }))()).toEqual([
    expect.stringMatching(
      /^addon-refused: tried to use the native addon classic-level .* allow: \['addon classic-level'\]$/,
    ),
  ]);
  expect(withDatabase(toolsOf(top, { store: store("'level'") }, { allow: ['addon classic-level'] }))()).toEqual([
    'kept',
  ]);
});

test.each([
  ['better-sqlite3', "db.prepare('insert into tickets values (?, ?)').run(...values)"],
  ['sqlite3', "await promisify(db.run.bind(db))('insert into tickets values (?, ?)', values)"],
])('a row that %s inserts is the package, if the contract names no outlet', async (driver, insert) => {
  const findings = async (port: string) => {
    const { dir } = project(
      agentFiles({
        tools:
          `import sqlite from '${driver}'; import { promisify } from 'node:util';
          const db = new (sqlite.Database ?? sqlite)(':memory:'); db.exec('create table tickets (call, port)');\n` +
          tool('pick', 'state.port = args.port;') +
          tool('transfer', `const values = ['CA-3071', ${port}]; ${insert};`),
        handoff: { package: undefined },
        journeys: { trip: [{ tool: 'pick', args: { port: 'Harwich' } }, 'transfer'] },
        questions: { port: { ask: 'Which port?', fact: 'port' } },
      }),
    );
    symlinkSync(join(MODULES, driver), join(dir, 'node_modules', driver));
    return listed(await check({ cwd: dir, update: true }));
  };
  expect([await findings('null'), await findings('state.port')]).toEqual([['fact-lost port'], []]);
});
