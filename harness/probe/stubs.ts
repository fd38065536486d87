import { leavesOf, same } from '../json/values.js';
import type { Exchange } from '../model/run.js';
import type { Outcome } from './outcome.js';
import type { Replayer } from './replayer.js';
import { fieldsShowing } from './showing.js';

/**
 * The request that took an altered value to a stub, if a reply from then on feeds the package.
 * A real backend might have answered differently, so an unmoved package proves nothing, unless the stub remembers.
 */
export function swallowedBy(replayer: Replayer, replay: Outcome): Exchange | undefined {
  const [before, after] = [replayer.base.exchanges, replay.exchanges];
  const borrowed = after.find((exchange) => exchange.borrowed);
  if (borrowed) return borrowed;
  const desk = replayer.base.trace.delivery?.entry;
  const first = after.findIndex(
    ({ entry, target, body, reply }, at) =>
      entry !== desk &&
      !(reply.remembers && target === before[at]?.target) &&
      !same([target, body], [before[at]?.target, before[at]?.body]),
  );
  if (first < 0) return undefined;
  const replied = after
    .slice(first)
    .flatMap(({ entry, reply }) => (entry === desk ? [] : leavesOf(reply.json ?? reply.text)));
  const feeds = replied.some(
    ({ value }) => typeof value !== 'boolean' && fieldsShowing(replayer.base.fields, value).length > 0,
  );
  return feeds ? after[first] : undefined;
}
