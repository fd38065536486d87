import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { loadContract } from '../../harness/contract/load.js';
import { runEntry } from '../../harness/frameworks/index.js';
import { check } from '../../harness/index.js';
import type { Trace } from '../../harness/model/run.js';
import { startRunner } from '../../harness/run/index.js';
import { onTestFinished } from 'vitest';
import { agentFiles, listed, type Agent } from '../support/agent.js';
import { OLDER, PACKAGES, project } from '../support/project.js';

/** A project whose `ai` is that major version. Before 6, its other SDKs are the older ones too. */
function projectOn(version: number, agent: Agent) {
  const sdks = version < 6 ? OLDER : PACKAGES;
  const { dir } = project(agentFiles(agent), sdks);
  rmSync(join(dir, 'node_modules/ai'));
  symlinkSync(join(sdks, [5, 6].includes(version) ? `ai-${version}` : 'ai'), join(dir, 'node_modules/ai'));
  return dir;
}

export async function startOn(version: number, agent: Agent) {
  const cwd = projectOn(version, agent);
  const spec = await loadContract(join(cwd, 'specs/desk.contract.ts'), cwd);
  const runner = await startRunner(spec, runEntry(spec.agent.framework)!, cwd);
  onTestFinished(() => runner.close());
  /** One run. A step may be a tool's name. */
  const play = (...steps) =>
    runner.run({
      start: spec.start,
      backend: spec.backend,
      steps: steps.map((step) => (typeof step === 'string' ? { tool: step } : step)),
    });
  /** The last step's result, or `code: message` if the run fails. */
  const outcome = async (...steps) => {
    const trace = await play(...steps);
    return trace.failure ? `${trace.failure.code}: ${trace.failure.message}` : trace.steps.at(-1)!.result;
  };
  const gates = async () => {
    const { tools } = (await runner.describe()) as { tools: { name: string; gates: string[] }[] };
    return Object.fromEntries(tools.map(({ name, gates }) => [name, gates]));
  };
  return { runner, play, outcome, gates };
}

export const start = (agent: Agent) => startOn(7, agent);

export async function findingsOn(version: number, agent: Agent) {
  return listed(await check({ cwd: projectOn(version, agent), update: true }));
}

export function sessionOf({ start, steps }: Trace) {
  const session = Object.assign({}, start, ...steps.map(({ writes }) => writes));
  return Object.fromEntries(Object.entries(session).filter(([, value]) => value !== null));
}
