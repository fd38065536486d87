import { unique } from '../json/lists.js';
import type { Outlet } from '../model/contract.js';
import type { Effect } from '../model/effect.js';
import type { PathEvidence } from '../model/evidence.js';
import { isAtOutlet, REPLY_OF } from '../notation/effects.js';
import type { Replayer } from './replayer.js';
import { placeOf } from './sending.js';

const hasNoStub = ({ reply }: Effect): boolean => String(reply?.json).startsWith(`[${REPLY_OF}`);

function outletFor(effect: Effect): Outlet[] {
  if (effect.standIn) return [{ standIn: effect.target }];
  return effect.kind === 'request' && hasNoStub(effect) ? [{ request: effect.entry! }] : [];
}

/** What a run with stand-ins took for granted. */
export function guessedIn({ base: { trace }, context: { spec } }: Replayer): PathEvidence['guessed'] {
  if (!spec.standIns) return undefined;
  const { guesses = [], standIns = [], ledger } = trace;
  const conditions = guesses
    .filter(
      ({ text, step }, at) => step >= 0 && guesses.findIndex((other) => other.step >= 0 && other.text === text) === at,
    )
    .map((guess) => ({ ...guess, ...placeOf(spec, { at: guess })! }));
  const found = spec.handoff.outlets.length > 0 ? [] : ledger.filter(isAtOutlet).flatMap(outletFor);
  const outlets = [...new Map(found.map((outlet) => [JSON.stringify(outlet), outlet])).values()];
  return { conditions, outlets, standIns, requests: unique(ledger.filter(hasNoStub).map(({ entry }) => entry!)) };
}
