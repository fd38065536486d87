import { valueAt } from '../json/path.js';
import type { Evidence, PathEvidence } from '../model/evidence.js';
import type { Outcome } from '../probe/outcome.js';
import { faultsOn } from '../rules/index.js';

/** How many paths with one fault are kept, in case the shortest does not stand up to a full probe. */
const MOST_SUSPECTS = 4;

/** The shortest paths that show each fault that no written journey does. */
export class Suspects {
  readonly byFault = new Map<string, Outcome[]>();
  private readonly faults = new Map<string, string[]>();
  private readonly known: Set<string>;

  constructor(private readonly evidence: Evidence) {
    this.known = new Set(faultsOn(evidence));
  }

  add(outcome: Outcome, path: PathEvidence): void {
    for (const fault of this.faultsOfLike(path)) {
      const kept = [...(this.byFault.get(fault) ?? []), outcome];
      this.byFault.set(
        fault,
        kept.sort((a, b) => a.request.steps.length - b.request.steps.length).slice(0, MOST_SUSPECTS),
      );
    }
  }

  /** The faults on one path that no written journey shows. */
  newFaults(path: PathEvidence): string[] {
    return faultsOn({ ...this.evidence, paths: [path] }).filter((fault) => !this.known.has(fault));
  }

  /** Many paths have the same verdicts and words, so the rules judge each set once. The key is all that a path rule reads. */
  private faultsOfLike(path: PathEvidence): string[] {
    const { handoff, verdicts, accounts, leaks, exposures, credentials, freeTextLeaks, secretKeys, wording } = path;
    const { package: sent, result, bytes, ...rest } = handoff ?? {};
    const { maxBytes = Infinity, withheld, stillNeeds } = this.evidence.spec.handoff;
    const lists = [withheld && valueAt(sent, withheld), stillNeeds && valueAt(result, stillNeeds)];
    const sending = [{ ...rest, spoken: null, reads: null }, bytes! > maxBytes, lists];
    const secrets = [leaks, exposures, credentials, freeTextLeaks, secretKeys];
    const key = JSON.stringify([sending, verdicts, accounts, secrets, wording]);
    if (!this.faults.has(key)) this.faults.set(key, this.newFaults(path));
    return this.faults.get(key)!;
  }
}
