import type { CallStep, Script, Step } from '../model/contract.js';
import type { Runner } from '../model/run.js';
import { Outcome } from '../probe/outcome.js';

/** A node in the tree of the paths run so far: the tools that were found closed after these steps. */
interface PathPrefix {
  closed: Set<string>;
  next: Map<string, PathPrefix>;
}

const texts = new WeakMap<object, string>();

/** Paths share their steps and settings, so each is spelt out once. */
function textOf(part: object): string {
  return texts.get(part) ?? texts.set(part, JSON.stringify(part)).get(part)!;
}

/** The same for two paths that are the same. */
export function keyOf({ start, backend, steps }: Script): string {
  return [start, backend, ...steps].map(textOf).join();
}

function after({ next }: PathPrefix, part: object): PathPrefix {
  const key = textOf(part);
  return next.get(key) ?? next.set(key, { closed: new Set(), next: new Map() }).get(key)!;
}

/** Runs generated paths, leaving out the calls that a model would not be offered at that point. */
export class PathRunner {
  private readonly root: PathPrefix = { closed: new Set(), next: new Map() };
  /** Calls that hung or ended the process, and tools that have done nothing else. */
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
    let prefix = [path.start, path.backend].reduce(after, this.root);
    for (const step of path.steps.slice(0, -1)) {
      if ('tool' in step && (prefix.closed.has(step.tool) || this.hangs(step))) continue;
      steps.push(step);
      prefix = after(prefix, step);
    }
    return { ...path, steps: [...steps, path.steps.at(-1)!] };
  }

  /** The path without the calls whose gates were closed. It has a failure if a call failed, or the handoff was closed. */
  async run(path: Script): Promise<Outcome> {
    const forced = path.steps.map((step) =>
      'tool' in step && this.forced.includes(step.tool) ? { ...step, force: true } : step,
    );
    const trace = await this.runner.run({
      ...path,
      steps: forced,
      skipsClosed: true,
      skipsScreen: true,
    });
    const steps: Step[] = [];
    for (const [at, step] of path.steps.entries()) {
      if ('tool' in step && trace.skipped?.includes(at))
        [path.start, path.backend, ...steps].reduce(after, this.root).closed.add(step.tool);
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

  private hangs(step: CallStep): boolean {
    return this.avoided.size > 0 && (this.avoided.has(step.tool) || this.avoided.has(JSON.stringify(step)));
  }
}
