import type { Script } from '../model/contract.js';
import type { Evidence, PathEvidence } from '../model/evidence.js';
import type { Outcome } from '../probe/outcome.js';
import type { Coverage } from './coverage.js';
import type { PathJudge } from './path-judge.js';
import { keyOf, type PathRunner } from './path-runner.js';
import type { ReturnedValues } from './returned-values.js';
import { Suspects } from './suspects.js';

/** The child runs this many paths ahead while the last is judged. */
const AHEAD = 32;
/** Fewer while the tools are new, since each path in flight may hang in the same way. */
const AHEAD_AT_FIRST = 4;
/** The rules need the scan, and are slow at first. They wait for this many paths, so that the child has work meanwhile. */
const JUDGED_TOGETHER = 2 * AHEAD;

/** Runs paths and probes them. */
export class Search {
  private readonly seen = new Set<string>();
  private readonly recorded = new Set<string>();
  private readonly unjudged: [Outcome, PathEvidence][] = [];
  private found: Suspects | undefined;

  constructor(
    private readonly evidence: Promise<Evidence>,
    private readonly pathRunner: PathRunner,
    private readonly judge: PathJudge,
    private readonly coverage: Coverage,
    private readonly onPath: (count: number) => void,
  ) {}

  /** Among the paths taken so far. */
  async suspects(): Promise<Suspects> {
    this.found ??= new Suspects(await this.evidence);
    for (const [outcome, path] of this.unjudged.splice(0)) this.found.add(outcome, path);
    return this.found;
  }

  /** Takes paths until `limit` have been counted in all. What the tools return is added to `returned`. */
  async take(paths: Iterable<Script>, limit: number, returned?: ReturnedValues): Promise<void> {
    const running: Promise<Outcome>[] = [];
    for (const path of paths) {
      while (
        running.length >= (this.coverage.count < AHEAD ? AHEAD_AT_FIRST : AHEAD) ||
        (running.length > 0 && this.coverage.count + running.length >= limit)
      ) {
        await this.record(await running.shift()!, returned);
      }
      if (this.coverage.count >= limit) break;
      const trimmed = this.pathRunner.trimmed(path);
      const key = keyOf(trimmed);
      if (!this.seen.has(key) && !this.recorded.has(key)) {
        running.push(this.pathRunner.run(trimmed));
        // It is awaited in its turn, and may fail before that.
        running.at(-1)!.catch(() => {});
      }
      this.seen.add(key);
    }
    for (const outcome of running) await this.record(await outcome, returned);
  }

  private async record(outcome: Outcome, returned: ReturnedValues | undefined): Promise<void> {
    const { request, trace } = outcome;
    // Without its closed calls, a path may be one that was already taken.
    const key = keyOf(request);
    if (this.recorded.has(key)) return;
    this.recorded.add(key);
    for (const [at, step] of request.steps.slice(0, -1).entries())
      if ('tool' in step) returned?.add(step.tool, trace.steps[at]?.result);
    if (trace.failure) {
      this.coverage.drop(outcome);
    } else {
      const path = await this.judge.cached(outcome);
      this.coverage.add(outcome, path);
      if (this.unjudged.push([outcome, path]) >= JUDGED_TOGETHER) await this.suspects();
    }
    this.onPath(this.coverage.count);
  }
}
