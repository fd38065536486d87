import { addsToAThread, createsARecord, namesAnIdempotencyKey, variesByTry } from '../guess/effect.js';
import { same } from '../json/values.js';
import type { CallStep, Spec } from '../model/contract.js';
import type { Effect } from '../model/effect.js';
import type { Repeat } from '../model/evidence.js';
import { IN_MEMORY, isAtOutlet, sendsARequest } from '../notation/effects.js';
import { fieldsOf, type Outcome } from './outcome.js';
import { partsOf } from './outputs.js';
import type { Replayer } from './replayer.js';
import { sendingOf } from './sending.js';
import { fieldsShowing } from './showing.js';

/** What an effect says, without what differs from one try to the next. */
function gistOf({ target, payload, row }: Effect): string {
  const isGenerated = (name: string): boolean => row !== undefined && /^_?id$|(_at|At)$/.test(name);
  return JSON.stringify([
    target,
    [...fieldsOf(payload)].filter((field) => !variesByTry(...field) && !isGenerated(field[0])),
  ]);
}

function sharesAKey(first: Effect, second: Effect): boolean {
  const parts = partsOf(second);
  return [...partsOf(first)].some(([name, value]) => namesAnIdempotencyKey(name) && parts.get(name) === value);
}

/** The effects of a run that made a record, or may have. A file or a variable counts only if it is the desk. */
function creations({ trace: { ledger, steps } }: Outcome): Effect[] {
  return ledger.filter((effect, at) => {
    const isInside = effect.kind === 'file' || effect.target.startsWith(IN_MEMORY);
    const isMade = !effect.refused && effect.step < steps.length && createsARecord(effect);
    return isMade && (!isInside || isAtOutlet(effect)) && !sendsARequest(ledger, at);
  });
}

function repeatsIn(spec: Spec, outcome: Outcome): Repeat[] {
  const { steps } = outcome.request;
  const made = creations(outcome);
  const contents = made.map(gistOf);
  const showsAFact = ({ payload }: Effect): boolean =>
    [...outcome.facts.values()].some(({ held }) =>
      held.some(({ value }) => typeof value !== 'boolean' && fieldsShowing(fieldsOf(payload), value).length > 0),
    );
  return made.flatMap((second, at): Repeat[] => {
    const { tool, args } = steps[second.step] as CallStep;
    const isSure = createsARecord(second) === 'surely';
    const first = made.slice(0, at).find((other, before) => {
      if (other.target !== second.target || sharesAKey(other, second)) return false;
      const isAlike = contents[before] === contents[at];
      if (other.step === second.step) return isAlike && (isSure || (isAtOutlet(second) && showsAFact(second)));
      const earlier = steps[other.step] as CallStep;
      // A second transfer makes a second ticket even if it has more to say.
      const isAgain = isAlike || (spec.handoff.tools.includes(tool) && isAtOutlet(second));
      return (
        isSure && isAgain && !addsToAThread(second) && earlier.tool === tool && same(earlier.args ?? {}, args ?? {})
      );
    });
    if (!first || tool === undefined) return [];
    return [{ ...sendingOf(spec, outcome, second), tool, isSure, by: first.step === second.step ? 'call' : 'journey' }];
  });
}

/** The records that a written journey makes twice, and those that it would if the model repeated a call. */
export async function probeRepeats(replayer: Replayer): Promise<Repeat[]> {
  const { base, request, context } = replayer;
  const making = creations(base).filter((effect) => createsARecord(effect) === 'surely' && !addsToAThread(effect));
  const again = [...new Set(making.map(({ step }) => step))].map(async (step) => {
    const replay = await replayer.replay({ ...request, steps: request.steps.toSpliced(step, 0, request.steps[step]!) });
    const found = replay ? repeatsIn(context.spec, replay).filter(({ by }) => by === 'journey') : [];
    return found.map((repeat): Repeat => ({ ...repeat, by: 'model' }));
  });
  return [...repeatsIn(context.spec, base), ...(await Promise.all(again)).flat()];
}
