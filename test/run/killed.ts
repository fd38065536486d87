import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { REPO } from '../support/project.js';

/** Kills a check once its agent has connected to `port`, and expects that connection and the scratch folder to go. */
export async function expectNothingLeft(agentFor: (port: number, allow: string[]) => { dir: string }) {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const { dir } = agentFor(port, [`127.0.0.1:${port}`]);
  const TMPDIR = join(dir, 'node_modules/tmp');
  mkdirSync(TMPDIR);
  const cli = spawn(process.execPath, [join(REPO, 'dist/cli/bin.js'), 'check'], {
    cwd: dir,
    env: { ...process.env, TMPDIR },
  });
  const [socket] = await once(server, 'connection');
  const closed = once(socket.resume(), 'close');
  expect(readdirSync(TMPDIR)).toHaveLength(1);
  cli.kill('SIGKILL');
  await closed;
  await expect.poll(() => readdirSync(TMPDIR), { timeout: 30_000 }).toEqual([]);
}
