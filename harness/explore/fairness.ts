import { readsAsFailure } from '../guess/outcome.js';
import { leavesOf, same } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { Spec } from '../model/contract.js';
import type { Account, Verdict } from '../model/evidence.js';
import { parseArgument } from '../notation/fact-name.js';
import { isForReceiver } from '../notation/handoff.js';
import { takenFromResults, toolReturning } from '../notation/results.js';
import { refusedWrites } from '../notation/steps.js';
import type { Outcome } from '../probe/outcome.js';
import type { ProbeContext } from '../probe/replayer.js';

/**
 * Whether the tool took the value that a generated call gave it. A written journey vouches for its arguments; a
 * generated one may hold an id that does not exist, and the desk is not owed that.
 */
function wasTaken(name: string, outcome: Outcome, written: Outcome[]): boolean {
  return outcome.factsUnder(name).every(({ tool, held }) =>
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

/**
 * Whether the journeys allow that a fact is wanted only for some answers to another question. They do not if it is always
 * gathered before that answer is known, and none takes this path's branch without it.
 */
function isConditional(fact: string, decider: string, outcome: Outcome, written: Outcome[]): boolean {
  const givenAt = (run: Outcome, name: string): number =>
    Math.min(...run.factsUnder(name).flatMap(({ held }) => held[0]?.steps[0] ?? []));
  const branch = outcome.heldValue(decider);
  return (
    branch === undefined ||
    written.some((journey) =>
      givenAt(journey, fact) === Infinity
        ? journey.heldValue(decider) === branch
        : givenAt(journey, fact) >= givenAt(journey, decider),
    )
  );
}

/** A verdict on a generated path, without what only a made-up argument caused. */
export function fairVerdict(
  verdict: Verdict,
  { spec, written, known }: ProbeContext,
  outcome: Outcome,
  isCut: boolean,
): Verdict {
  const { id, status, needs, origin } = verdict;
  const { fact, labels } = spec.questions[id]!;
  if (status === 'not-applicable') return verdict;
  if (isCut && (status !== 'answered' || verdict.partial)) return { id, status: 'unknown', fields: [] };
  // A written journey vouches that its answers are due. Here the agent may be right to leave this one out.
  if (needs && isConditional(fact, needs.fact, outcome, written))
    return { id, status: 'not-applicable', fields: [], origin, needs };
  const value = outcome.heldValue(fact);
  const isUnlisted = labels !== undefined && value !== undefined && !Object.hasOwn(labels, String(value));
  // A receiving agent may learn a `set` value from the customer's words, and a generated path has no such words.
  const isUnsaid = origin?.kind === 'set' && isForReceiver(spec);
  const isDoubtful =
    (status === 'lost' || verdict.partial) &&
    ((isUnlisted && !known.members(value).length) ||
      isUnsaid ||
      (parseArgument(fact) ? !wasTaken(fact, outcome, written) : isHandedOn(fact, spec)));
  return isDoubtful ? { id, status: 'unknown', fields: [] } : verdict;
}

/** The unaccounted values of a generated path. A made-up argument counts only if its call also saved such a value. */
export function fairAccounts(accounts: Account[]): Account[] {
  const left = accounts.filter(({ fate }) => fate === 'unaccounted');
  const savers = left.flatMap(({ origin }) => (origin.kind === 'tool' ? [origin.tool] : []));
  return left.filter(({ origin }) => origin.kind !== 'argument' || savers.includes(origin.tool));
}
