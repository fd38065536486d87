import { join, resolve } from 'node:path';
import { frameworks } from '../frameworks/index.js';
import type { Spec } from '../model/contract.js';
import { CannotCheck } from '../model/error.js';
import type { RunFramework } from '../model/framework.js';
import type { UntestedSdk } from '../model/report.js';
import type { AgentInfo, Failure, Runner, RunRequest, Trace } from '../model/run.js';
import type { Located } from '../model/worker-host.js';
import { cacheFolder } from '../scan/js/thread.js';
import { areInputsWanted, noteInput } from '../system/inputs.js';
import { bundleAgent } from './bundle/index.js';
import { AgentProcess } from './child-process.js';
import { mayExec } from './environment.js';
import type { Order } from './protocol.js';
import { untestedSdks } from './sdk-versions.js';

export interface AgentRunner extends Runner {
  /** The absolute paths of the agent's own modules. */
  files: string[];
  untested: UntestedSdk[];
  describe(): Promise<AgentInfo | { failure: Failure }>;
  close(): Promise<void>;
}

async function locate(spec: Spec, framework: string): Promise<Located> {
  const entry = spec.project ? ((await import(framework)) as { default: RunFramework }).default : undefined;
  try {
    return entry?.locate?.(spec) ?? { spec, bundled: spec, files: [] };
  } catch (error) {
    // The entry is a built file. When this module runs from source, the entry's `CannotCheck` is a different class.
    const { name, code, message } = error as CannotCheck;
    throw name === 'CannotCheck' ? new CannotCheck(code, message) : error;
  }
}

function noteReads(spec: Spec, files: string[] = []): void {
  for (const file of areInputsWanted() ? files : []) {
    const path = resolve(spec.root, file);
    noteInput({ kind: 'read', path });
    // A program that a tool starts can write the real file.
    if (mayExec(spec)) noteInput({ kind: 'written', path });
  }
}

/** Compiles the agent for a child process that runs it. `framework` is the URL of a framework's run entry. */
export async function startRunner(spec: Spec, framework: string, cwd: string): Promise<AgentRunner> {
  const located = await locate(spec, framework);
  noteReads(spec, located.files);
  const bundle = await bundleAgent(located.bundled, cwd);
  const untested = untestedSdks(spec, bundle.externals);
  // An agent may import any SDK, whatever its contract names.
  const env = Object.assign({}, ...frameworks.map(({ telemetryOff }) => telemetryOff), located.spec.env) as Spec['env'];
  const folder = spec.engines?.length ? cacheFolder(cwd) : undefined;
  const cache = folder && join(folder, '../deskcheck-databases');
  const child = new AgentProcess({ spec: { ...located.spec, env }, bundle, framework, cache });
  const { start, backend } = Object.values(spec.journeys)[0] ?? spec;
  const idle: RunRequest = { start: { ...start, ...spec.start }, backend, steps: [] };
  async function ask<Answer>(order: Order): Promise<Answer | { failure: Failure }> {
    const answer = await child.ask<Answer>(order);
    noteReads(spec, (answer as Pick<Trace, 'filesRead'>).filesRead);
    return answer;
  }
  return {
    files: [...located.files, ...bundle.files],
    untested,
    describe: () => ask<AgentInfo>({ kind: 'describe', request: idle }),
    async run(request) {
      const answer = await ask<Trace>({ kind: 'run', request });
      return 'steps' in answer
        ? answer
        : { start: request.start, steps: [], ledger: [], wording: {}, failure: answer.failure };
    },
    async render(deskPackage) {
      const answer = await ask<{ screen: string }>({ kind: 'render', request: idle, package: deskPackage });
      if ('screen' in answer) return answer.screen;
      const { code, message, isInterrupted } = answer.failure ?? {};
      if (isInterrupted) throw new CannotCheck(code!, `${spec.file}: handoff.screen ${message}.`);
      return undefined;
    },
    close: () => child.close(),
  };
}
