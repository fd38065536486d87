import { valueAt } from '../json/path.js';
import type { Script } from '../model/contract.js';
import type { Evidence, PathEvidence } from '../model/evidence.js';
import type { Outcome } from '../probe/outcome.js';
import { faultsOn } from '../rules/index.js';
import type { Coverage } from './coverage.js';
import type { PathJudge } from './path-judge.js';
import type { PathRunner } from './path-runner.js';
import type { ReturnedValues } from './returned-values.js';

/** The child runs this many paths ahead while the last is judged. */
const AHEAD = 32;
/** Fewer while the tools are new, since each path in flight may hang in the same way. */
const AHEAD_AT_FIRST = 4;
/** How many paths with one fault are kept, in case the shortest does not stand up to a full probe. */
const MOST_SUSPECTS = 4;

/** Runs paths, and keeps the shortest that show each fault that no written journey does. */
export class Search {
  readonly suspects = new Map<string, Outcome[]>();
  private readonly seen = new Set<string>();
  private readonly recorded = new Set<string>();
  private readonly faults = new Map<string, string[]>();
  private readonly known: Set<string>;

  constructor(
    private readonly evidence: Evidence,
    private readonly pathRunner: PathRunner,
    private readonly judge: PathJudge,
    private readonly coverage: Coverage,
    private readonly onPath: (count: number) => void,
  ) {
    this.known = new Set(faultsOn(evidence));
  }

  /** The faults on one path that no written journey shows. */
  newFaults(path: PathEvidence): string[] {
    const faults = faultsOn({ ...this.evidence, paths: [path] });
    // `handoff-undelivered` fires if no path delivers, which is always so when one undelivered path is judged alone.
    return faults.filter(
      (fault) => !this.known.has(fault) && (path.handoff?.hidesRefusal || !fault.startsWith('handoff-undelivered')),
    );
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
      const key = JSON.stringify(trimmed);
      if (!this.seen.has(key) && !this.recorded.has(key)) {
        running.push(this.pathRunner.run(trimmed));
        // It is awaited in its turn, and may fail before that.
        running.at(-1)!.catch(() => {});
      }
      this.seen.add(key);
    }
    for (const outcome of running) await this.record(await outcome, returned);
  }

  /** Many paths have the same verdicts and words, so the rules judge each set once. The key is all that a path rule reads. */
  private faultsOfLike(path: PathEvidence): string[] {
    const { handoff, verdicts, accounts, leaks, freeTextLeaks, secretKeys, wording } = path;
    const { tool, package: sent, result, bytes, delivered, hidesRefusal, plantedField } = handoff ?? {};
    const { maxBytes = Infinity, withheld, stillNeeds } = this.evidence.spec.handoff;
    const lists = [withheld && valueAt(sent, withheld), stillNeeds && valueAt(result, stillNeeds)];
    const sending = [tool, delivered, hidesRefusal, plantedField, bytes! > maxBytes, lists];
    const key = JSON.stringify([sending, verdicts, accounts, leaks, freeTextLeaks, secretKeys, wording]);
    if (!this.faults.has(key)) this.faults.set(key, this.newFaults(path));
    return this.faults.get(key)!;
  }

  private async record(outcome: Outcome, returned: ReturnedValues | undefined): Promise<void> {
    const { request, trace } = outcome;
    // Without its closed calls, a path may be one that was already taken.
    const key = JSON.stringify(request);
    if (this.recorded.has(key)) return;
    this.recorded.add(key);
    for (const [at, step] of request.steps.slice(0, -1).entries())
      if ('tool' in step) returned?.add(step.tool, trace.steps[at]?.result);
    if (trace.failure) {
      this.coverage.drop(outcome);
    } else {
      const path = await this.judge.cached(outcome);
      this.coverage.add(outcome, path);
      for (const fault of this.faultsOfLike(path)) {
        const kept = [...(this.suspects.get(fault) ?? []), outcome];
        this.suspects.set(
          fault,
          kept.sort((a, b) => a.request.steps.length - b.request.steps.length).slice(0, MOST_SUSPECTS),
        );
      }
    }
    this.onPath(this.coverage.count);
  }
}
