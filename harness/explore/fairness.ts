import { readsAsFailure } from '../guess/outcome.js';
import { leavesOf, same } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { Spec } from '../model/contract.js';
import type { Account, Verdict } from '../model/evidence.js';
import { covers, parseArgument } from '../notation/fact-name.js';
import { isForReceiver } from '../notation/handoff.js';
import { takenFromResults, toolReturning } from '../notation/results.js';
import { refusedWrites } from '../notation/steps.js';
import type { Outcome } from '../probe/outcome.js';

/**
 * Whether the tool took the value that a generated call gave it. A written journey vouches for its arguments; a
 * generated one may hold an id that does not exist, and the desk is not owed that.
 */
function wasTaken(name: string, outcome: Outcome, written: Outcome[]): boolean {
  const parts = [...outcome.facts.values()].filter((fact) => covers(name, fact.name));
  return parts.every(({ tool, held }) =>
    held.every(({ value, steps }) => {
      const { result, writes } = outcome.trace.steps[steps[0]!]!;
      if (readsAsFailure(result)) return false;
      const isSaved = leavesOf(writes).some(
        (leaf) => same(leaf.value, value) || (leaf.path.length === 1 && shows(leaf.value, value)),
      );
      const results = written.flatMap(({ request, trace }) =>
        request.steps.flatMap((step, at) => ('tool' in step && step.tool === tool ? [trace.steps[at]!.result] : [])),
      );
      return isSaved || (result !== undefined && results.some((other) => same(other, result)));
    }),
  );
}

/** Whether the journeys hand a result on as an argument. A generated path may just leave that call out. */
function isHandedOn(fact: string, { journeys }: Spec): boolean {
  const steps = Object.values(journeys).flatMap((journey) => journey.steps);
  const taken = steps.flatMap((step) => ('tool' in step ? takenFromResults(step.args) : []));
  return taken.some(({ $from }) => $from === toolReturning(fact));
}

/** Whether the engine refused a write, or the desk a part. What is then missing says nothing of how the package is built. */
export const isCutShort = ({ trace, refusals }: Outcome): boolean => refusedWrites(trace) > 0 || refusals.length > 0;

/** A verdict on a generated path, without what only a made-up argument caused. */
export function fairVerdict(verdict: Verdict, spec: Spec, outcome: Outcome, written: Outcome[]): Verdict {
  const { fact } = spec.questions[verdict.id]!;
  if (isCutShort(outcome) && (verdict.status !== 'answered' || verdict.partial))
    return { id: verdict.id, status: 'unknown', fields: [] };
  // A receiving agent may learn a `set` value from the customer's words, and a generated path has no such words.
  const isUnsaid = verdict.origin?.kind === 'set' && isForReceiver(spec);
  const isDoubtful =
    (verdict.status === 'lost' || verdict.partial) &&
    (isUnsaid || (parseArgument(fact) ? !wasTaken(fact, outcome, written) : isHandedOn(fact, spec)));
  return isDoubtful ? { id: verdict.id, status: 'unknown', fields: [] } : verdict;
}

/** The unaccounted values of a generated path. A made-up argument counts only if its call also saved such a value. */
export function fairAccounts(accounts: Account[]): Account[] {
  const left = accounts.filter(({ fate }) => fate === 'unaccounted');
  const savers = left.flatMap(({ origin }) => (origin.kind === 'tool' ? [origin.tool] : []));
  return left.filter(({ origin }) => origin.kind !== 'argument' || savers.includes(origin.tool));
}
