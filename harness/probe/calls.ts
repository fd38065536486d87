import { isEmpty } from '../json/values.js';
import type { PathEvidence } from '../model/evidence.js';
import { toolReturning } from '../notation/results.js';
import type { Replayer } from './replayer.js';
import { placeOf } from './sending.js';

type Calls = Required<
  Pick<
    PathEvidence,
    'writes' | 'discarded' | 'refused' | 'ungiven' | 'unsaid' | 'raised' | 'reads' | 'closed' | 'routes' | 'skipped'
  >
>;

/** What a path's calls did, each under its tool. It takes no replay to tell. */
export function callsIn({ base, context, subjects }: Replayer): Calls {
  const calls: Calls = {
    writes: [],
    discarded: [],
    refused: [],
    unsaid: [],
    ungiven: [],
    raised: [],
    reads: [],
    closed: [],
    routes: [],
    skipped: [],
  };
  for (const {
    fact,
    version: { origin },
  } of subjects)
    if (origin.kind === 'tool' && !toolReturning(fact.name)) calls.writes.push({ key: fact.name, tool: origin.tool });
  const { raised } = base;
  for (const [at, step] of base.request.steps.entries()) {
    if (!('tool' in step)) continue;
    const { tool, force = false } = step;
    const {
      writes,
      reads,
      discarded = [],
      refused = [],
      unsaid = [],
      ungiven = [],
      closed,
      gate,
      receivers = [],
      via,
      skipped = [],
    } = base.trace.steps[at]!;
    for (const [key, value] of Object.entries(writes)) if (isEmpty(value)) calls.writes.push({ key, tool });
    for (const key of reads) calls.reads.push({ key, tool });
    for (const key of discarded) calls.discarded.push({ key, tool });
    for (const refusal of refused) calls.refused.push({ ...refusal, tool });
    for (const line of unsaid) calls.unsaid.push({ ...line, tool, at: placeOf(context.spec, line) });
    calls.ungiven.push(...ungiven);
    for (const to of receivers) calls.routes.push({ tool, to, via });
    for (const what of skipped) calls.skipped.push({ tool, what });
    if (closed) calls.closed.push({ tool, keys: closed, forced: force, gate });
    if (raised.includes(at)) calls.raised.push({ tool, step: at });
  }
  return calls;
}
