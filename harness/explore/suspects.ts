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
    const faults = faultsOn({ ...this.evidence, paths: [path] });
    // `handoff-undelivered` fires if no path delivers, which is always so when one undelivered path is judged alone.
    return faults.filter(
      (fault) => !this.known.has(fault) && (path.handoff?.hidesRefusal || !fault.startsWith('handoff-undelivered')),
    );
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
}
