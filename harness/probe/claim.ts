import { readsAsAlreadyDone, readsAsFailure, statesSuccess } from '../guess/outcome.js';
import { claimsHandoff } from '../guess/speech.js';
import { leavesOf } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import type { Claim } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { effectsOf, spokenIn } from '../notation/effects.js';
import { escapeRegExp } from '../text/patterns.js';
import { fieldsOf, type Outcome } from './outcome.js';
import { movesBetween } from './replayer.js';
import { placeOf } from './sending.js';

/** What stands where an id would: another id, or nothing. */
const GAP = String.raw`(\S*\d\S*|undefined|null|unknown|pending|n/a|)`;

/** One step of one run. */
export interface Moment {
  outcome: Outcome;
  step: number;
}

const resultOf = ({ outcome, step }: Moment): Map<string, Scalar> => fieldsOf(outcome.trace.steps[step]?.result);

/** Tells whether a text is the good run's but for what the desk replied in that run, such as a ticket's number. */
function apartFromIds({ outcome }: Moment): (good: Scalar | undefined, other: Scalar | undefined) => boolean {
  const replied = outcome.trace.ledger
    .flatMap(({ reply, desk }) => (desk ? leavesOf(reply?.json ?? reply?.text) : []))
    .flatMap(({ value }) => (typeof value === 'boolean' || value === '' ? [] : escapeRegExp(String(value))));
  const ids = new RegExp(replied.sort((a, b) => b.length - a.length).join('|') || '(?!)');
  return (good, other) =>
    good === other ||
    (good !== undefined &&
      new RegExp(`^${String(good).split(ids).map(escapeRegExp).join(GAP)}$`, 'i').test(String(other ?? '')));
}

/**
 * How a step that delivered nothing still says that it did, by comparison with the same step in a run that delivered.
 * What differs from that run is how the agent tells of the failure, in whatever words.
 */
export function claimIn(spec: Spec, good: Moment, bad: Moment): Claim | undefined {
  const isSame = apartFromIds(good);
  const { trace } = bad.outcome;
  const [usual, said] = [spokenIn(good.outcome.trace, good.step), spokenIn(trace, bad.step)];
  const isNew = (text: string): boolean => !usual.some((line) => isSame(line, text));
  const claimed = said.findLastIndex((text) => claimsHandoff(text, isNew(text)));
  if (claimed >= 0 && !said.slice(claimed + 1).some(isNew))
    return { by: 'speech', at: placeOf(spec, effectsOf(trace, 'speech', bad.step)[claimed]!) };
  if (trace.failure?.step === bad.step || trace.steps[bad.step]!.raised) return undefined;

  const [before, after] = [resultOf(good), resultOf(bad)];
  const moves = movesBetween(before, after).filter((move) => !isSame(move.before, move.after));
  const isFlag = (field: string): boolean => !field.includes('.') && statesSuccess(field, before.get(field));
  if (moves.some(({ field, after: now }) => isFlag(field) || (now === false && !field.includes('.')))) return undefined;
  const saysMore = said.some(isNew);
  if ([...before.keys()].some(isFlag))
    return {
      by: 'flag',
      besides: saysMore ? 'speech' : moves.some((move) => move.after !== undefined) ? 'result' : undefined,
    };
  if (moves.some((move) => typeof move.after === 'string' && claimsHandoff(move.after, true))) return { by: 'result' };
  if (moves.length > 0 || saysMore) return undefined;
  if (after.size > 0) return { by: 'result' };
  return before.size === 0 && said.length === usual.length ? { by: 'silence' } : undefined;
}

/** The same for a second call. A guard against duplicates has words of its own, which no first call shows. */
export function claimOnRetry(spec: Spec, good: Moment, retry: Moment): Claim | undefined {
  const { trace } = retry.outcome;
  const { result, raised } = trace.steps[retry.step]!;
  const hasFailed = raised || trace.failure?.step === retry.step || readsAsFailure(result);
  const isDone = !hasFailed && readsAsAlreadyDone(spokenIn(trace, retry.step).at(-1) ?? result);
  return isDone ? { by: 'already' } : claimIn(spec, good, retry);
}

/** Whether a step that tells of some trouble still reports success, so that no model would make the call again. */
export function isPartlyDone(moment: Moment): boolean {
  const isFlagged = [...resultOf(moment)].some(
    ([field, value]) => value === true && !field.includes('.') && statesSuccess(field, value),
  );
  return isFlagged && !readsAsFailure(moment.outcome.trace.steps[moment.step]!.result);
}
