import { leavesOf, same } from '../json/values.js';
import type { Effect } from '../model/effect.js';
import { isAtOutlet } from '../notation/effects.js';
import type { Outcome } from './outcome.js';
import type { Replayer } from './replayer.js';
import { fieldsShowing } from './showing.js';

/**
 * The request that took an altered value to a stub, if a reply from then on feeds the package.
 * A real backend might have answered differently, so an unmoved package proves nothing, unless the stub remembers.
 */
export function swallowedBy(replayer: Replayer, replay: Outcome): Effect | undefined {
  const [before, after] = [replayer.base.requests, replay.requests];
  const borrowed = after.find((request) => request.borrowed);
  if (borrowed) return borrowed;
  const first = after.findIndex(
    (request, at) =>
      !isAtOutlet(request) &&
      !(request.reply!.remembers && request.target === before[at]?.target) &&
      !same([request.target, request.payload], [before[at]?.target, before[at]?.payload]),
  );
  if (first < 0) return undefined;
  const replied = after
    .slice(first)
    .flatMap((request) => (isAtOutlet(request) ? [] : leavesOf(request.reply!.json ?? request.reply!.text)));
  const feeds = replied.some(
    ({ value }) => typeof value !== 'boolean' && fieldsShowing(replayer.base.fields, value).length > 0,
  );
  return feeds ? after[first] : undefined;
}
