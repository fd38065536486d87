import { firstOfEach, unique } from '../json/lists.js';
import type { Outlet } from '../model/contract.js';
import type { Effect } from '../model/effect.js';
import type { PathEvidence } from '../model/evidence.js';
import { hasNoStub, isAtOutlet, targetName } from '../notation/effects.js';
import type { Replayer } from './replayer.js';
import { placeOf } from './sending.js';

function outletFor(effect: Effect): Outlet[] {
  if (effect.row) return [{ table: targetName(effect) }];
  if (effect.standIn) return [{ standIn: effect.target }];
  return effect.kind === 'request' && hasNoStub(effect) ? [{ request: effect.entry! }] : [];
}

/** What a run with stand-ins, or with no schema, took for granted. */
export function guessedIn({ base: { trace }, context: { spec } }: Replayer): PathEvidence['guessed'] {
  const { inferred: tables = [], gaps = [] } = trace.databases ?? {};
  const failures = gaps.flatMap((gap) => (gap.kind === 'failure' ? { cause: gap.cause, at: placeOf(spec, gap) } : []));
  if (!spec.standIns && tables.length + failures.length === 0) return undefined;
  const { guesses = [], standIns = [], ledger } = trace;
  const conditions = firstOfEach(
    guesses.filter(({ step }) => step >= 0),
    ({ text }) => text,
  ).map((guess) => ({ ...guess, ...placeOf(spec, { at: guess })! }));
  const found = spec.handoff.outlets.length > 0 || !spec.standIns ? [] : ledger.filter(isAtOutlet).flatMap(outletFor);
  const outlets = firstOfEach(found, (outlet) => JSON.stringify(outlet));
  return {
    conditions,
    outlets,
    tables,
    failures,
    standIns,
    requests: unique(ledger.filter(hasNoStub).map(({ entry }) => entry!)),
  };
}
