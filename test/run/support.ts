import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { loadContract } from '../../harness/contract/load.js';
import { runEntry } from '../../harness/frameworks/index.js';
import type { RunRequest } from '../../harness/model/run.js';
import { startRunner } from '../../harness/run/index.js';
import { agentFiles, tool, type Agent } from '../support/agent.js';
import { project } from '../support/project.js';

/** Starts the real runner on an agent, without the scan and the rules. `folder` puts the project in a subfolder. */
export async function startAgent(agent: Agent, folder = '.') {
  const files = Object.entries(agentFiles(agent)).map(([name, content]) => [join(folder, name), content]);
  const made = project(Object.fromEntries(files));
  const cwd = join(made.dir, folder);
  const spec = await loadContract(join(cwd, 'specs/desk.contract.ts'), cwd);
  const runner = await startRunner(spec, runEntry(spec.agent.framework)!, cwd);
  onTestFinished(() => runner.close());
  const script = Object.values(spec.journeys)[0] ?? { start: spec.start, backend: spec.backend, steps: [] };
  const run = (request: Partial<RunRequest> = {}) => runner.run({ ...script, ...request });
  /** The result of one tool in a run of its own, or `code: message` if the run fails. */
  const call = async (name: string, args = {}) => {
    const { steps, failure } = await run({ steps: [{ tool: name, args }] });
    return failure ? `${failure.code}: ${failure.message}` : steps[0]!.result;
  };
  return { ...made, runner, run, call };
}

/** Runs each body as a tool, in a fresh run of one child, and gives the outcomes under the same names. */
export async function outcomesOf(bodies: Record<string, string>, agent: Partial<Agent> = {}) {
  const tools = Object.entries(bodies).map(([name, body]) => tool(`t_${name}`, body));
  const started = await startAgent({ ...agent, tools: `${agent.tools ?? ''}\n${tools.join('')}` });
  const outcomes: Record<string, unknown> = {};
  for (const name of Object.keys(bodies)) outcomes[name] = await started.call(`t_${name}`);
  return { ...started, outcomes };
}

export function each(bodies: object, value: unknown) {
  return Object.fromEntries(Object.keys(bodies).map((name) => [name, value]));
}

/** An installed package's files. */
export function installed(name: string, source: string, type = 'module') {
  return {
    [`node_modules/${name}/package.json`]: JSON.stringify({ name, type, main: 'index.js' }),
    [`node_modules/${name}/index.js`]: source,
  };
}

/** A loopback server that counts its connections. */
export async function loopback() {
  const seen = { connections: 0 };
  const server = createServer((_, response) => setTimeout(() => response.end('real'), 20));
  server.on('connection', () => seen.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { seen, port: (server.address() as AddressInfo).port };
}
