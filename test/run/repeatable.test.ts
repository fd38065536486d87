import { expect, onTestFinished, test, vi } from 'vitest';
import { tool } from '../support/agent.js';
import { each, installed, outcomesOf, startAgent } from './support.js';

test("the environment holds the contract's env and nothing of the user's", async () => {
  vi.stubEnv('PAYMENTS_KEY', 'live-key');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { outcomes } = await outcomesOf({ env: 'return process.env' }, { env: { REGION: 'eu' } });
  expect(outcomes.env).toMatchObject({ REGION: 'eu', TZ: 'UTC', HOME: '<scratch>/home', DO_NOT_TRACK: '1' });
  for (const name of ['PAYMENTS_KEY', 'PATH', 'NODE_OPTIONS', 'VITEST']) expect(outcomes.env).not.toHaveProperty(name);
});

test('.env files are hidden from every way of reading them', async () => {
  const hidden = (read: string) => `try { return String(await ${read}) } catch (error) { return error.code }`;
  const reads = {
    relative: hidden(`fs.readFileSync('.env')`),
    cwd: hidden(`fs.promises.readFile(process.cwd() + '/.env.local')`),
    url: hidden(`fs.readFileSync(new URL('../.env', import.meta.url))`),
    named: hidden(`fs.readFileSync('prod.env')`),
    stream: hidden(`fs.createReadStream('.env').toArray()`),
    copied: hidden(`fs.promises.copyFile('.env', 'copy')`),
  };
  const dotenv = `try { process.env.KEY = require('fs').readFileSync(require('path').resolve('.env'), 'utf8') } catch {}`;
  const { outcomes } = await outcomesOf(
    {
      ...reads,
      loaded: `process.loadEnvFile(); return process.env.KEY ?? 'unset'`,
      other: hidden(`fs.readFileSync('env.txt')`),
    },
    {
      tools: `import fs from 'node:fs'; import 'load-env';`,
      files: {
        '.env': 'KEY=1',
        '.env.local': 'KEY=1',
        'prod.env': 'KEY=1',
        'env.txt': 'text',
        ...installed('load-env', dotenv, 'commonjs'),
      },
    },
  );
  expect(outcomes).toEqual({ ...each(reads, 'ENOENT'), loaded: 'unset', other: 'text' });
});

test('the clock is fixed, and jumps to each timer that a tool waits for', async () => {
  const waited = (wait: string) => `const from = Date.now(); await ${wait}; return Date.now() - from`;
  const waits = {
    timeout: waited('new Promise((done) => setTimeout(done, 60_000))'),
    promises: waited('sleep(60_000)'),
    signal: waited(`once(AbortSignal.timeout(60_000), 'abort')`),
    interval: waited('new Promise((done) => { let n = 0; setInterval(() => ++n === 60 && done(), 1000) })'),
  };
  const { outcomes } = await outcomesOf(
    {
      ...waits,
      now: 'return [new Date(), performance.now(), new Date().getHours(), new Intl.DateTimeFormat().format()]',
    },
    {
      tools: `import { setTimeout as sleep } from 'node:timers/promises'; import { once } from 'node:events';`,
      now: '2027-03-14T09:00:00+01:00',
    },
  );
  expect(outcomes).toEqual({ ...each(waits, 60_000), now: ['2027-03-14T08:00:00.000Z', 0, 8, '3/14/2027'] });
});

test('a timeout does not win a race against real work', async () => {
  const race = (work: string) =>
    `return Promise.race([(async () => { ${work}; return 'work' })(), new Promise((done) => setTimeout(done, 5000, 'timeout'))])`;
  const races = {
    file: race(`await fs.promises.readFile('agent/tools.ts')`),
    digest: race(`await crypto.subtle.digest('SHA-256', new Uint8Array(9))`),
    scrypt: race(`await promisify(scrypt)('a', 'b', 8)`),
    gzip: race(`await promisify(zlib.gzip)(Buffer.alloc(2e6))`),
    turns: race('for (let n = 0; n < 9; n++) await new Promise(setImmediate)'),
    fetch: race(`await (await fetch('https://api.example/')).json()`),
  };
  const { outcomes } = await outcomesOf(races, {
    tools: `import fs from 'node:fs'; import zlib from 'node:zlib'; import { scrypt } from 'node:crypto'; import { promisify } from 'node:util';`,
    backend: { 'GET https://api.example': { json: {} } },
  });
  expect(outcomes).toEqual(each(races, 'work'));
});

test('random values repeat between runs and children, and differ between calls and seeds', async () => {
  const tools = `import nodeCrypto, { randomBytes, randomInt, randomUUID } from 'node:crypto';
    ${tool('draw', `await import('draws'); return [Math.random(), randomUUID(), crypto.randomUUID(), randomInt(1e9), randomBytes(8).toString('hex'), ...crypto.getRandomValues(new Uint32Array(1)), ...nodeCrypto.getRandomValues(new Uint32Array(1))]`)}`;
  const agent = { tools, files: installed('draws', 'Math.random()'), journeys: { twice: ['draw', 'draw'] } };
  const [one, other] = [await startAgent(agent), await startAgent(agent)];
  const { steps } = await one.run();
  expect((await one.run()).steps).toEqual(steps);
  expect((await other.run()).steps).toEqual(steps);
  const reseeded = (await one.run({ seed: 7 })).steps;
  expect(new Set([...steps, ...reseeded].flatMap(({ result }) => result)).size).toBe(28);
});

test('nothing that one run changes is seen by the next', async () => {
  const tools = `import data from './data.json'; import { createRequire } from 'node:module';
    const required = createRequire(import.meta.url)('./data.json');
    let count = 0;
    process.on('SIGTERM', () => {});
    const inner = fetch;
    globalThis.fetch = Object.assign((...args) => inner(...args), { depth: (inner.depth ?? 0) + 1 });
    const bump = (owner, key) => (owner[key] = Number(owner[key] ?? 0) + 1);
    ${tool('bump_all', `return [++count, bump(data, 'n'), bump(required, 'n'), bump(globalThis, 'n'), bump(globalThis, Symbol.for('n')), bump(process.env, 'N'), bump(state, 'n'), process.listenerCount('SIGTERM'), fetch.depth]`)}`;
  const { call } = await startAgent({ tools, files: { 'agent/data.json': '{}' } });
  for (let run = 0; run < 3; run++) expect(await call('bump_all')).toEqual(Array(9).fill(1));
});

test('what a package sets up stays, however late it is loaded', async () => {
  const files = {
    ...installed('early', 'globalThis.early = 1'),
    ...installed('late', 'globalThis.late = 2'),
    ...installed('old', 'global.old = 3; process.env.OLD = 4', 'commonjs'),
  };
  const tools = `import 'early'; ${tool('read', `await import('late'); require('old'); return [early, late, old, process.env.OLD]`)}`;
  const { call } = await startAgent({ tools, files });
  for (let run = 0; run < 2; run++) expect(await call('read')).toEqual([1, 2, 3, '4']);
});
