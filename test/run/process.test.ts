import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { agentFiles, tool } from '../support/agent.js';
import { project } from '../support/project.js';
import { outcomesOf, startAgent } from './support.js';

test('a tool that fails in any way is named, and the next run is sound', async () => {
  const { outcomes } = await outcomesOf(
    {
      flood: `for (let n = 0; n < 2000; n++) { console.log('{"failure":1}'.repeat(500)); process.stderr.write('x'.repeat(5000)) } return 'done'`,
      large: `return 'é'.repeat(500_000)`,
      text: `throw 'no'`,
      rejection: `Promise.reject(new Error('stray'))`,
      timer: `setTimeout(() => { throw new Error('later') })`,
      exit: `try { process.exit(3) } catch {}`,
      killed: `process.kill(process.pid, 'SIGKILL')`,
      polls: `await new Promise(() => setInterval(() => {}, 1000))`,
      waits: `await new Promise(() => {})`,
      slow: `return new Promise((done) => crypto.generateKeyPair('rsa', { modulusLength: 1024 }, () => done('done')))`,
      spins: `for (;;);`,
      sound: `return 'done'`,
    },
    { timeoutMs: 3000, tools: `import crypto from 'node:crypto';` },
  );
  expect(outcomes).toEqual({
    flood: 'done',
    large: 'é'.repeat(500_000),
    text: 'tool-threw: threw: no',
    rejection: 'tool-threw: threw: stray',
    timer: 'tool-threw: threw: later',
    exit: 'tool-exited: called process.exit(3)',
    killed: 'tool-exited: ended the process (SIGKILL)',
    polls: 'tool-hung: never finished: it keeps waiting on timers',
    waits: 'tool-hung: never finished: it waits for something that never comes',
    slow: 'done',
    spins: 'tool-hung: did not finish in 3 s, and was stopped. If it is only slow, raise timeoutMs',
    sound: 'done',
  });
});

test('a run is not blamed for time in which the harness itself was busy', async () => {
  const { call } = await startAgent({ tools: tool('ping', 'return 1'), timeoutMs: 1000 });
  await call('ping');
  await new Promise((resolve) => setImmediate(resolve));
  const answer = call('ping');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200);
  expect(await answer).toBe(1);
});

test('closing ends the child', async () => {
  const { call, runner } = await startAgent({
    tools: tool('pid', `process.on('SIGTERM', () => {}); return process.pid`),
  });
  const pid = (await call('pid')) as number;
  await runner.close();
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});

test.skipIf(process.platform === 'win32')('closing ends a program that the child was allowed to start', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const connected = once(server, 'connection');
  const script = `require('net').connect(${(server.address() as AddressInfo).port}, '127.0.0.1')`;
  const tools = `import { spawn } from 'node:child_process';
    ${tool('start', `spawn('node', ['-e', ${JSON.stringify(script)}], { stdio: 'ignore' }).unref()`)}`;
  const { call, runner } = await startAgent({ tools, allow: ['exec node'] });
  await call('start');
  const [socket] = (await connected) as [Socket];
  await Promise.all([once(socket.resume(), 'close'), runner.close()]);
  expect(socket.destroyed).toBe(true);
});

test.each([
  ['passes', 'return { package: { a: 1 } }', 0],
  ['is killed', `process.kill(process.pid, 'SIGKILL')`, 2],
  ['is interrupted', `process.kill(process.ppid, 'SIGINT'); for (;;);`, 130],
])('no scratch folder is left when the check %s', (_, body, status) => {
  const tools = `import fs from 'node:fs'; ${tool('transfer', `fs.writeFileSync('out', ''); ${body}`)}`;
  const { dir, cli } = project(agentFiles({ tools, journeys: { call: ['transfer'] } }));
  const TMPDIR = join(dir, 'tmp');
  mkdirSync(TMPDIR);
  expect(cli(['check'], { TMPDIR }).status).toBe(status);
  expect(readdirSync(TMPDIR)).toEqual([]);
});
