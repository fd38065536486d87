import type { Script, Step } from '../model/contract.js';
import type { Runner } from '../model/run.js';
import { Outcome } from '../probe/outcome.js';

/** Real time for a generated path, where the contract gives none. A tool that hangs must not cost ten seconds a path. */
const PATIENCE_MS = 2000;

const settingOf = ({ start, backend }: Script): string => JSON.stringify([start, backend]);
const gateOf = (setting: string, before: Step[], tool: string): string => `${setting}${JSON.stringify(before)}${tool}`;

/** Runs generated paths as a model would meet them. */
export class Walker {
  /** Gates that were found closed, calls that hung or ended the process, and tools that have done nothing else. */
  private readonly avoided = new Set<string>();
  private readonly working = new Set<string>();

  /** `forced` names the tools whose gates the written journeys pass by force. */
  constructor(
    private readonly runner: Runner,
    private readonly forced: string[],
  ) {}

  /** The path without the calls that are already known to be closed or to hang. */
  trimmed(path: Script): Script {
    const steps: Step[] = [];
    const setting = settingOf(path);
    for (const step of path.steps.slice(0, -1)) {
      const isOut =
        'tool' in step &&
        [step.tool, JSON.stringify(step), gateOf(setting, steps, step.tool)].some((key) => this.avoided.has(key));
      if (!isOut) steps.push(step);
    }
    return { ...path, steps: [...steps, path.steps.at(-1)!] };
  }

  /** The path without the calls whose gates were closed. It has a failure if a call failed, or the handoff was closed. */
  async walk(path: Script): Promise<Outcome> {
    const forced = path.steps.map((step) =>
      'tool' in step && this.forced.includes(step.tool) ? { ...step, force: true } : step,
    );
    const trace = await this.runner.run({
      ...path,
      steps: forced,
      skipsClosed: true,
      skipsScreen: true,
      patienceMs: PATIENCE_MS,
    });
    const steps: Step[] = [];
    for (const [at, step] of path.steps.entries()) {
      if ('tool' in step && trace.skipped?.includes(at)) this.avoided.add(gateOf(settingOf(path), steps, step.tool));
      else steps.push(step);
    }
    const { code, step: at = steps.length } = trace.failure ?? {};
    for (const step of steps.slice(0, at)) if ('tool' in step) this.working.add(step.tool);
    const failed = steps[at];
    if (failed && 'tool' in failed && (code === 'tool-hung' || code === 'tool-exited')) {
      this.avoided.add(this.working.has(failed.tool) ? JSON.stringify(failed) : failed.tool);
    }
    return new Outcome({ ...path, steps }, trace);
  }
}
