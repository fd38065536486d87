// An embedded database has only the contract's rows, so a statement may come to nothing here and work in production.
import { firstOfEach } from '../json/lists.js';
import { leavesOf, same } from '../json/values.js';
import { timesShown } from '../match/shows.js';
import type { Spec } from '../model/contract.js';
import type { Gap } from '../model/database.js';
import type { Scalar } from '../model/json.js';
import type { OpenEnd, RunRequest } from '../model/run.js';
import { tableOf } from '../notation/effects.js';
import { withSeeds } from '../notation/rows.js';
import type { Outcome } from './outcome.js';
import { hasValue } from './outputs.js';
import type { Replayer } from './replayer.js';
import { fieldsShowing } from './showing.js';

const MOST_TRIED = 4;
/** As from a customer to their conversation, and on to its agent. */
const LONGEST_CHAIN = 3;

const gapsOf = ({ trace }: Outcome): Gap[] => trace.databases?.gaps ?? [];

export interface Search {
  spec: Spec;
  run(request: RunRequest): Promise<Outcome>;
  isGoal(outcome: Outcome): boolean;
}

/** The run that reaches a goal once the rows are there that one of these gaps wanted, and any that it then wants. */
export async function withRowsAdded(
  search: Search,
  from: Outcome,
  request = from.request,
  gaps = gapsOf(from),
  depth = LONGEST_CHAIN,
): Promise<{ outcome: Outcome; gap: Gap } | undefined> {
  const fillable = firstOfEach(
    gaps.filter(({ seeds }) => seeds.length > 0),
    ({ seeds }) => JSON.stringify(seeds),
  );
  // A write that lacks its parent row comes first: the row that a lookup missed may only make the agent skip that write.
  const likeliest = fillable
    .slice(-MOST_TRIED)
    .sort((a, b) => Number(b.kind === 'failure') - Number(a.kind === 'failure'));
  for (const gap of likeliest) {
    const outcome = await search.run(withSeeds(search.spec, request, gap.seeds));
    if (search.isGoal(outcome)) return { outcome, gap };
    const added = gapsOf(outcome).filter(({ seeds }) => !gapsOf(from).some((old) => same(old.seeds, seeds)));
    const further = depth > 1 ? await withRowsAdded(search, outcome, outcome.request, added, depth - 1) : undefined;
    if (further) return { ...further, gap };
  }
  return undefined;
}

async function decidingGap(
  replayer: Replayer,
  isGoal: Search['isGoal'],
  failsAt: number[],
  gaps = gapsOf(replayer.base),
): Promise<OpenEnd | undefined> {
  const { base, request, context } = replayer;
  const search = { spec: context.spec, run: (next: RunRequest) => replayer.run(next), isGoal };
  const gap =
    gapsOf(base).find(({ kind, step }) => kind === 'failure' && failsAt.includes(step)) ??
    (await withRowsAdded(search, base, request, gaps))?.gap;
  return gap && { cause: gap.cause, at: gap.at, isInDatabase: true };
}

/** Whether another run sends a value more often. The package may show it already, from another fact that equals it. */
export function showsMore(base: Outcome, value: Scalar): (other: Outcome) => boolean {
  const times = ({ fields }: Outcome): number =>
    fieldsShowing(fields, value).reduce((sum, field) => sum + Math.max(1, timesShown(fields.get(field), value)), 0);
  return (other) => times(other) > times(base);
}

/** Why a value that the package lacks might be in it, with production's schema and rows. */
export function gapFor(replayer: Replayer, value: Scalar): Promise<OpenEnd | undefined> {
  const { trace, request } = replayer.base;
  const isStored = trace.ledger.some((effect) => effect.row && hasValue(effect, value));
  const given = request.steps.flatMap((step, at) =>
    !isStored && leavesOf('tool' in step ? step.args : null).some((leaf) => leaf.value === value) ? at : [],
  );
  return decidingGap(replayer, showsMore(replayer.base, value), [...given, trace.handoffStep!]);
}

/** Why a transfer that sent nothing might send, with production's schema and rows. */
export function gapOfHandoff(replayer: Replayer): Promise<OpenEnd | undefined> {
  const { ledger, handoffStep } = replayer.base.trace;
  // The row of this conversation is there, so an update that misses it looks in the wrong place.
  const isWritten = ({ table }: Gap['seeds'][number]): boolean => ledger.some((effect) => tableOf(effect) === table);
  const gaps = gapsOf(replayer.base).filter(({ kind, seeds }) => kind !== 'update' || !seeds.some(isWritten));
  return decidingGap(replayer, ({ delivered }) => delivered, [handoffStep!], gaps);
}
