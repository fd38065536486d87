import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { mantleProject, toolsOf } from '../rasa/run-support.js';
import { agentFiles, tool } from '../support/agent.js';
import { project, REPO } from '../support/project.js';

const journeys = { call: ['transfer'] };
const connects = (port: number) => `await once(connect(${port}, '127.0.0.1'), 'connect')`;
const HEAD =
  "import { connect } from 'node:net'; import { once } from 'node:events'; import { spawn } from 'node:child_process';";

/** Each holds a connection open from a process that will never end by itself. */
const AGENTS = {
  'a tool in an endless loop': (port: number, allow: string[]) =>
    project(agentFiles({ tools: HEAD + tool('transfer', `${connects(port)}; for (;;);`), journeys, allow })),
  'a program that a tool started': (port: number, allow: string[]) => {
    const program = `require('net').connect(${port}, '127.0.0.1'); setInterval(() => {}, 1000)`;
    const tools = HEAD + tool('transfer', `spawn(process.execPath, ['-e', "${program}"]); for (;;);`);
    return project(agentFiles({ tools, journeys, allow: [...allow, 'exec node'] }));
  },
  'a Python tool in an endless loop': (port: number, allow: string[]) => {
    const transfer = [`held = socket.create_connection(("127.0.0.1", ${port}))`, 'while True: pass'];
    return mantleProject(toolsOf({ transfer }, 'import socket'), { journeys, allow });
  },
};

test.each(Object.entries(AGENTS))('a check that is killed outright leaves no folder, nor %s', async (_, agentFor) => {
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
});
