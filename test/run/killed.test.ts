import { test } from 'vitest';
import { agentFiles, tool } from '../support/agent.js';
import { project } from '../support/project.js';
import { expectNothingLeft } from './killed.js';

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
};

test.each(Object.entries(AGENTS))('a check that is killed outright leaves no folder, nor %s', (_, agentFor) =>
  expectNothingLeft(agentFor),
);
