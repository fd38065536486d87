import { findBlanketPromise } from '../guess/promise/index.js';
import { announcesTransfer, claimsHandoff, mentionsTransfer } from '../guess/speech.js';
import { textsIn, unwrap } from '../json/values.js';
import { tokensOf } from '../match/shows.js';
import type { Effect } from '../model/effect.js';
import type { Said } from '../model/evidence.js';
import { effectsOf, spokenIn } from '../notation/effects.js';
import type { Outcome } from './outcome.js';
import type { Replayer } from './replayer.js';
import { placeOf } from './sending.js';

function saidBy({ context, base }: Replayer, effect: Effect, text = effect.payload as string): Said {
  return { text, at: placeOf(context.spec, effect), tool: Object(base.request.steps[effect.step]).tool as string };
}

/** What code said in the customer's turn that holds the handoff. */
function speechOfTurn({ request: { steps }, trace }: Outcome): Effect[] {
  const { handoffStep = Infinity } = trace;
  const first = steps.findLastIndex((step, at) => at < handoffStep && 'customer' in step);
  const next = steps.findIndex((step, at) => at > handoffStep && 'customer' in step);
  return effectsOf(trace, 'speech').filter(({ step }) => step > first && (next < 0 || step < next));
}

/** The notice that a written journey's transfer gives, if this path hands the customer over without a word. */
export function noticeLeftOut({ base, context }: Replayer): string | undefined {
  const { handoffStep, steps } = base.trace;
  if (!base.delivered || base.refusals.length > 0 || steps[handoffStep!]!.asked !== undefined) return undefined;
  const isNotice = ({ step, payload }: Effect): boolean => step >= handoffStep! || mentionsTransfer(payload as string);
  if (speechOfTurn(base).some(isNotice)) return undefined;
  const announcing = context.written.find(
    ({ delivered, trace }) => delivered && spokenIn(trace, trace.handoffStep).some(mentionsTransfer),
  );
  return announcing && (Object(announcing.request.steps[announcing.trace.handoffStep!]).tool as string);
}

/** Whether one of two lines has nearly all the words of the other. */
function isMostlyIn(a: string, b: string): boolean {
  const [fewer, more] = [a, b].map((text) => new Set(tokensOf(text))).sort((x, y) => x.size - y.size);
  return [...fewer!].filter((word) => more!.has(word)).length >= 0.8 * fewer!.size;
}

/** A notice of the handoff that the customer has already been given in the same turn. */
export function noticeRepeated(replayer: Replayer): Said | undefined {
  const { base } = replayer;
  const said = base.delivered ? speechOfTurn(base) : [];
  const notices = said.filter(({ payload }) => mentionsTransfer(payload as string));
  const { ledger } = base.trace;
  const isAgain = (first: Effect, second: Effect): boolean => {
    const [a, b] = [first.payload as string, second.payload as string];
    // "I'm putting you through" before the request, and "I've put you through" after it, each tell something new.
    const isNews = ledger.slice(ledger.indexOf(first), ledger.indexOf(second)).some(({ desk }) => desk);
    return (
      isMostlyIn(a, b) ||
      (first.step !== second.step && claimsHandoff(a) && claimsHandoff(b)) ||
      (!isNews && first.step === second.step && announcesTransfer(a) && announcesTransfer(b))
    );
  };
  const second = notices.find(
    (effect, at) =>
      effect.step >= base.trace.handoffStep! && notices.slice(0, at).some((first) => isAgain(first, effect)),
  );
  return second && saidBy(replayer, second);
}

/** The promises of everything that a run made to the customer, or gave the model to make. */
export function promisesMade(replayer: Replayer): Said[] {
  return replayer.base.trace.ledger.flatMap((effect) => {
    const texts = effect.kind === 'speech' || effect.kind === 'result' ? textsIn(unwrap(effect.payload)) : [];
    return texts.flatMap((text) => {
      const promise = findBlanketPromise(text);
      return promise === undefined ? [] : saidBy(replayer, effect, promise);
    });
  });
}
