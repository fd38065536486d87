// What a draft says of the databases that its journey used.
import { readsAsFailure } from '../../guess/outcome.js';
import { leavesOf } from '../../json/values.js';
import type { Contract, Spec } from '../../model/contract.js';
import type { DatabaseName } from '../../model/database.js';
import type { Runner, RunRequest } from '../../model/run.js';
import { withRowsAdded } from '../../probe/gaps.js';
import { Outcome } from '../../probe/outcome.js';
import { fieldsShowing } from '../../probe/showing.js';

const MOST_SEEDINGS = 4;

/** How far a journey got. A row that only makes the agent skip its work, as an open ticket does, takes from it. */
function progressOf({ trace, request, fields }: Outcome): number {
  if (trace.failure) return -1;
  const given = request.steps.flatMap((step) => leavesOf('tool' in step ? step.args : null));
  const writes = trace.ledger.filter(({ entry, refused }) => entry !== undefined && !refused);
  return (
    (readsAsFailure(trace.steps.at(-1)?.result) ? 0 : 100) +
    writes.length +
    given.filter(({ value }) => fieldsShowing(fields, value).length > 0).length
  );
}

/** The journey with the least rows that take its last step further. */
export async function seeded(spec: Spec, runner: Runner, first: Outcome): Promise<Outcome> {
  const run = async (request: RunRequest): Promise<Outcome> => new Outcome(request, await runner.run(request));
  let best = first;
  for (let round = 0; round < MOST_SEEDINGS; round++) {
    const gaps = best.trace.databases?.gaps.filter(({ step }) => step === best.request.steps.length - 1) ?? [];
    const isGoal = (outcome: Outcome): boolean => progressOf(outcome) > progressOf(best);
    const better = await withRowsAdded({ spec, run, isGoal }, best, best.request, gaps);
    if (!better) break;
    best = better.outcome;
  }
  return best;
}

/** The databases that a journey used, with the rows that it needed. */
export function databasesOf({ trace, request }: Outcome): Contract['databases'] {
  const entryFor = (name: DatabaseName): [string, object] => [
    name,
    request.rows?.[name] ? { rows: request.rows[name] } : {},
  ];
  return trace.databases && Object.fromEntries(trace.databases.used.map(entryFor));
}
