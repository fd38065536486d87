// Each file in queries/ is run twice: in a check, on the embedded engine, and on the real server or the real runtime.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sessionOf } from '../limits/support.js';
import { agentFiles } from '../support/agent.js';
import { CLIENTS, withClients } from './support.js';

const FOLDER = join(import.meta.dirname, 'queries');
const QUERIES = Object.fromEntries(
  readdirSync(FOLDER).map((name) => [`agent/${name}`, readFileSync(join(FOLDER, name), 'utf8')]),
);
const { POSTGRES_SERVER, MONGODB_SERVER, REDIS_SERVER, NODE_24, REQUIRE_SERVERS, REQUIRE_VERSIONS } = process.env;

const EMPTY_POSTGRES = `
  const client = new (await import('pg')).Client(target);
  await client.connect();
  await client.query('drop schema public cascade; create schema public;' + ${JSON.stringify(QUERIES['agent/schema.sql'])});
  await client.end();`;
const EMPTY_MONGODB = `
  const client = await new (await import('mongodb')).MongoClient(target).connect();
  await client.db('admin').command({ replSetInitiate: {} }).catch(() => {});
  while (!(await client.db('admin').command({ hello: 1 })).isWritablePrimary) await new Promise((done) => setTimeout(done, 100));
  await client.db().dropDatabase();
  await client.close();`;
const EMPTY_REDIS = `
  const client = new (await import('ioredis')).Redis(target);
  await client.flushall();
  await client.quit();`;
const MINIFLARE = `
  const { Miniflare } = await import(${JSON.stringify(join(CLIENTS, 'miniflare/dist/src/index.js'))});
  const worker = new Miniflare({ modules: true, script: 'export default {}', d1Databases: ['DB'], cf: false });
  target = await worker.getBindings();
  end = () => worker.dispose();`;

async function embedded(name: string, database: string, url = '') {
  const databases = {
    [database]:
      database === 'postgres'
        ? { schema: '../agent/schema.sql' }
        : database === 'sqlite'
          ? { schema: '../none.sql' }
          : {},
  };
  const tools = `import ask from './${name}.mjs';
    export const answers = {};
    export async function run(env) { answers.text = await ask(${url ? `'${url}'` : 'env'}); }`;
  const agent = {
    framework: 'plain',
    module: '../agent/tools.ts',
    handlers: { run: 'run' },
    store: 'answers',
  } as const;
  const app = withClients({
    ...QUERIES,
    ...agentFiles({ tools, agent, databases, standIns: true, journeys: { call: ['run'] }, handoff: undefined }),
    'none.sql': 'create table other (id integer)',
    ...(name === 'd1' && { 'wrangler.toml': '[[d1_databases]]\nbinding = "DB"\n' }),
  });
  return { app, answers: JSON.parse((await sessionOf(app)).text as string) };
}

function real(app, name: string, { runtime = process.execPath, target = '', prepare = '' }) {
  app.write({
    'real.mjs': `import ask from './agent/${name}.mjs';
      let [target, end] = [${JSON.stringify(target)}];
      ${prepare}
      console.log(await ask(target));
      await end?.();`,
  });
  const env = { TZ: 'UTC', DO_NOT_TRACK: '1', HOME: app.dir };
  return JSON.parse(
    execFileSync(runtime, ['real.mjs'], { cwd: app.dir, env, encoding: 'utf8', stdio: 'pipe', timeout: 60_000 }),
  );
}

test.skipIf(!POSTGRES_SERVER && !REQUIRE_SERVERS).each([
  ['pg', 'postgres', 'postgres://app:pw@db.example/app?sslmode=require', POSTGRES_SERVER, EMPTY_POSTGRES],
  ['postgres', 'postgres', 'postgres://app:pw@db.example:6543/app', POSTGRES_SERVER, EMPTY_POSTGRES],
  ['drizzle', 'postgres', 'postgres://localhost/app', POSTGRES_SERVER, EMPTY_POSTGRES],
  ['mongodb', 'mongodb', 'mongodb://db.example/app?tls=true', MONGODB_SERVER, EMPTY_MONGODB],
  ['mongoose', 'mongodb', 'mongodb+srv://app:pw@db.example/app', MONGODB_SERVER, EMPTY_MONGODB],
  ['ioredis', 'redis', 'rediss://default:pw@cache.example:6380', REDIS_SERVER, EMPTY_REDIS],
  ['redis', 'redis', 'redis://default:pw@cache.example', REDIS_SERVER, EMPTY_REDIS],
])('%s gets the answers that a real server gives', async (name, database, url, target, prepare) => {
  const { app, answers } = await embedded(name, database, url);
  expect(answers).toEqual(real(app, name, { target, prepare }));
});

test.each([
  ['better-sqlite3', {}],
  ['libsql', {}],
  ['bun-sqlite', { runtime: join(CLIENTS, '.bin/bun') }],
  ['d1', { prepare: MINIFLARE }],
  ...(NODE_24 || REQUIRE_VERSIONS ? [['node-sqlite', { runtime: join(NODE_24!, 'bin/node') }] as const] : []),
])('%s gives the answers that the real client does', async (name, how) => {
  const { app, answers } = await embedded(name, 'sqlite');
  expect(answers).toEqual(real(app, name, how));
});
