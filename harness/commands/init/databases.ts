// What a draft says of the databases that its journey used.
import { readsAsFailure } from '../../guess/outcome.js';
import { leavesOf } from '../../json/values.js';
import type { Contract, Spec } from '../../model/contract.js';
import type { DatabaseName, Gap } from '../../model/database.js';
import type { Runner, RunRequest } from '../../model/run.js';
import { withRowsAdded } from '../../probe/gaps.js';
import { Outcome } from '../../probe/outcome.js';
import { fieldsShowing } from '../../probe/showing.js';

const MOST_SEEDINGS = 4;

export interface Seeding {
  spec: Spec;
  runner: Runner;
  /** The gaps for which no rows helped. A call is tried with many arguments, and most meet the same ones. */
  sought: Set<string>;
}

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
export async function seeded({ spec, runner, sought }: Seeding, first: Outcome): Promise<Outcome> {
  const { steps } = first.request;
  const keyOf = ({ cause }: Gap): string => `${steps.length} ${Object(steps.at(-1)).tool} ${cause}`;
  const isNew = (gap: Gap): boolean => gap.step === steps.length - 1 && !sought.has(keyOf(gap));
  const run = async (request: RunRequest): Promise<Outcome> => new Outcome(request, await runner.run(request));
  let best = first;
  for (let round = 0; round < MOST_SEEDINGS; round++) {
    const gaps = best.trace.databases?.gaps.filter(isNew) ?? [];
    const isGoal = (outcome: Outcome): boolean => progressOf(outcome) > progressOf(best);
    const better = await withRowsAdded({ spec, run, isGoal }, best, best.request, gaps);
    if (!better) {
      for (const gap of gaps) sought.add(keyOf(gap));
      break;
    }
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
