import { asideOf, concernsAPerson, isWrite, mayBeForADesk } from '../guess/effect.js';
import { bodyRefuses, refusingBody } from '../guess/refusal.js';
import { same } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { Backend, CallStep, Reply, Spec } from '../model/contract.js';
import type { Effect, Outage } from '../model/effect.js';
import type { Claim, HiddenRefusal } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { IN_MEMORY, isAtOutlet, mayBeOfATable, sendsARequest } from '../notation/effects.js';
import { coveredBy } from '../notation/fact-name.js';
import { deskName } from '../notation/handoff.js';
import { claimIn, claimOnRetry, isPartlyDone, type Moment } from './claim.js';
import type { Outcome } from './outcome.js';
import { partsOf } from './outputs.js';
import type { Replayer } from './replayer.js';
import { sendingOf } from './sending.js';
import { fieldsShowing } from './showing.js';

/** Of the effects that one step sends to one address, as it does the pieces of a transcript. */
const MOST_ALIKE = 3;
/** "Not found", "it exists already" and "not valid" are answers that an agent may expect and work round. */
const ANSWERS = [404, 409, 422];

/** The effects that a handoff rests on: those at an outlet, and the transfer's other writes on the desk's host. */
export function deskEffects({ base: { trace }, context, subjects }: Replayer): Effect[] {
  const { ledger, handoffStep = Infinity } = trace;
  return ledger.filter((effect, at) => {
    if (!effect.desk || effect.entry === undefined || effect.isEarlier || (effect.late && !effect.standIn))
      return false;
    // A stand-in or a table may count as an outlet only by a guess, and a transfer also keeps its own books.
    const isNamed = ({ row }: Effect): boolean =>
      row !== undefined && isAtOutlet(effect) && context.spec.handoff.outlets.length > 0;
    const hasAFact = (text: Scalar): boolean => subjects.some(({ version }) => shows(text, version.value));
    if (
      mayBeOfATable(effect) &&
      !isNamed(effect) &&
      !concernsAPerson(effect) &&
      ![...partsOf(effect).values()].some(hasAFact)
    )
      return false;
    // A function that makes a request fails in the ways that the request does.
    if (sendsARequest(ledger, at)) return false;
    const isCarrier = effect.within !== undefined && isAtOutlet(ledger[effect.within]!);
    return (
      isAtOutlet(effect) ||
      ((isCarrier || effect.step === handoffStep) && mayBeForADesk(effect, deskName(context.spec)))
    );
  });
}

/** The answers that the good run's package shows. */
function answersIn({ context }: Replayer, good: Outcome): Scalar[] {
  const asked = Object.values(context.spec.questions).map(({ fact }) => fact);
  return [...good.facts.values()]
    .flatMap(({ name, held }) => (coveredBy(asked, name) ? held.map(({ value }) => value) : []))
    .filter((value) => typeof value !== 'boolean' && fieldsShowing(good.fields, value).length > 0);
}

/** Whether it goes to a place that the good run does not use. */
const isUnusual = (good: Outcome, effect: Effect): boolean =>
  !good.trace.ledger.some(({ target }) => target === effect.target);

/** What a run with a refusal still got to an outlet, or to a lasting fallback, if that holds every answer. */
function keepers(
  replayer: Replayer,
  good: Outcome,
  { trace: { ledger } }: Outcome,
  mayBeFallback = (effect: Effect): boolean => isUnusual(good, effect),
): Effect[] {
  const isFallback = (effect: Effect): boolean => isWrite(effect) && !asideOf(effect) && mayBeFallback(effect);
  const kept = ledger.filter(
    (effect) =>
      !effect.refused &&
      !ledger[effect.within ?? -1]?.refused &&
      // The record that it was meant for was never made.
      !/\/(undefined|null|None)(\/|$)/.test(effect.target) &&
      (isAtOutlet(effect) || (isFallback(effect) && !effect.target.startsWith(IN_MEMORY))),
  );
  const texts = kept.flatMap((effect) => [...partsOf(effect).values()]);
  return answersIn(replayer, good).every((value) => texts.some((text) => shows(text, value))) ? kept : [];
}

/** One effect that was refused in one way, with the run in which it was and one in which it was not. */
interface Trial {
  good: Outcome;
  bad: Outcome;
  refused: Effect;
  how: Outage['how'];
}

/** A refusal that a claim hides, unless the contract allows for it. `kept` is what has the answers all the same. */
function hiddenBy(spec: Spec, { good, bad, refused, how }: Trial, claim: Claim, kept: Effect[]): HiddenRefusal[] {
  const keeper = kept.at(-1);
  const { ledger } = bad.trace;
  const isOptional = [refused, ledger[refused.within ?? -1]].some((effect) => effect?.desk === 'optional');
  // The contract allows for an optional outlet to fail, and for one to stand in for another.
  const isAllowed =
    isOptional ||
    kept.some(
      (effect) =>
        effect.desk === 'optional' && ledger.indexOf(effect) > ledger.indexOf(refused) && isUnusual(good, effect),
    );
  // A second client that takes the same package has done what the first did not.
  const isTakenOver = keeper?.standIn && same(keeper.payload, refused.payload);
  if (keeper && (isAllowed || isTakenOver)) return [];
  const isPart =
    keeper !== undefined || (isOptional && ledger.some((effect) => effect.desk === 'outlet' && !effect.refused));
  return [
    {
      ...sendingOf(spec, bad, refused),
      ...{ tool: (bad.request.steps[refused.step] as CallStep).tool, how, claim, isPart },
      isLate: refused.late,
      keptBy: keeper && sendingOf(spec, bad, keeper).to,
    },
  ];
}

/** Whether a run got to the end of a step. One that was cut short by anything but the agent's own error shows nothing. */
function hasTaken({ trace: { failure, steps } }: Outcome, step: number): boolean {
  return step < steps.length && (!failure || failure.code === 'tool-threw' || (failure.step ?? Infinity) > step);
}

/** The run in which a transfer that told of a refusal is called again, as a model would call it, and the desk still refuses. */
async function withRetry(replayer: Replayer, { bad, refused: { step } }: Trial): Promise<Outcome> {
  const { request } = replayer;
  const { tool } = request.steps[step] as CallStep;
  const isWritten = request.steps.slice(step + 1).some((later) => 'tool' in later && later.tool === tool);
  if (isWritten && !bad.trace.failure) return bad;
  const steps = isWritten ? request.steps : request.steps.toSpliced(step, 0, request.steps[step]!);
  return replayer.run({ ...request, steps, outage: bad.request.outage, mayThrow: step });
}

/** The refusal, if a later call of the transfer claims a success that the desk never gave. */
async function judgeRetry(replayer: Replayer, trial: Trial): Promise<HiddenRefusal[]> {
  const { spec } = replayer.context;
  const { good } = trial;
  const { step, target } = trial.refused;
  const { tool } = replayer.request.steps[step] as CallStep;
  if (!spec.handoff.tools.includes(tool) || isPartlyDone({ outcome: trial.bad, step })) return [];
  const bad = await withRetry(replayer, trial);
  const refused = bad.refusals.find((effect) => effect.target === target && effect.step === step);
  const [claim] = bad.request.steps.flatMap((later, at) => {
    const isRetry = at > step && 'tool' in later && later.tool === tool && hasTaken(bad, at);
    return (isRetry && claimOnRetry(spec, { outcome: good, step }, { outcome: bad, step: at })) || [];
  });
  if (!refused || !claim) return [];
  // The agent has told of the failure, and is then right to say that another outlet or a fallback has the ticket.
  if (keepers(replayer, good, bad).length > 0) return [];
  // A store that every call writes the answers to may be an outbox, from which other code sends them.
  const kept = keepers(replayer, good, bad, (effect) => effect.step >= step);
  return hiddenBy(spec, { ...trial, bad, refused }, claim, kept).map((hidden) => ({ ...hidden, isOnRetry: true }));
}

/** What the agent makes of one refused effect, if it hides the refusal, at once or on a retry, and that does harm. */
async function judge(replayer: Replayer, trial: Trial): Promise<HiddenRefusal[]> {
  const { spec } = replayer.context;
  const { good, bad } = trial;
  const { step } = trial.refused;
  const claim = claimIn(spec, { outcome: good, step }, { outcome: bad, step });
  if (!claim) return judgeRetry(replayer, trial);
  // An earlier step that says nothing of a handoff may leave it to the transfer to tell of the failure.
  const atHandoff = (outcome: Outcome): Moment => ({ outcome, step: good.trace.handoffStep! });
  const isEarlier = step < good.trace.handoffStep!;
  const isReached = bad.trace.steps[good.trace.handoffStep!] !== undefined;
  if (isEarlier && claim.by !== 'speech' && !(isReached && claimIn(spec, atHandoff(good), atHandoff(bad)))) return [];
  const kept = keepers(replayer, good, bad);
  return kept.length > 0 && (claim.besides || isEarlier) ? [] : hiddenBy(spec, trial, claim, kept);
}

function waysToFail(effect: Effect): Outage['how'][] {
  if (effect.standIn) return effect.standIn.fails;
  return [
    ...(effect.kind === 'request' ? ['status' as const] : []),
    'throw',
    ...(refusingBody(effect) ? ['body' as const] : []),
  ];
}

/** Fails one effect, with its retries, in each of its client's ways. Gives the first refusal that is hidden. */
async function tryRefusing(replayer: Replayer, effect: Effect): Promise<HiddenRefusal[]> {
  const { base, request } = replayer;
  const { entry, step, target, payload } = effect;
  const spares = base.trace.ledger.flatMap((other) =>
    other.target === target && other.kind !== 'file' && !same(other.payload, payload) ? [other.payload] : [],
  );
  const { ledger } = base.trace;
  const after = ledger
    .slice(0, ledger.indexOf(effect))
    .filter((other) => other.target === target && isWrite(other)).length;
  const found = waysToFail(effect).map(async (how) => {
    const bad = await replayer.run({
      ...request,
      outage: { entry: entry!, how, only: { step, target, spares, after } },
    });
    const refused = bad.trace.ledger.find((other) => other.refused && other.target === target && other.step === step);
    return refused && hasTaken(bad, step) ? judge(replayer, { good: base, bad, refused, how }) : [];
  });
  return (await Promise.all(found))
    .flat()
    .sort((a, b) => Number(a.isPart) - Number(b.isPart) || Number(a.isOnRetry ?? 0) - Number(b.isOnRetry ?? 0))
    .slice(0, 1);
}

const isAccepting = (reply: Reply | undefined): reply is Reply =>
  reply !== undefined && (reply.status ?? 200) < 400 && !bodyRefuses(reply.json);

/** The replies with which the stubs that refuse on this path would accept. */
function acceptingReplies({ base, context }: Replayer, effects: Effect[]): Backend {
  const replies = effects.flatMap(({ kind, entry, reply }) => {
    const usual = context.spec.backend[entry!];
    const isExpected = base.delivered && (ANSWERS.includes(reply?.status ?? 0) || !isAccepting(usual));
    return kind !== 'request' || isExpected ? [] : [[entry!, isAccepting(usual) ? usual : { json: {} }] as const];
  });
  return Object.fromEntries(replies);
}

/** The desk's effects whose refusal the agent hides: those that this path's stubs refuse, or else each one in turn. */
export async function hiddenRefusals(replayer: Replayer): Promise<HiddenRefusal[]> {
  const { base, request } = replayer;
  if (!base.trace.delivery) return [];
  const effects = deskEffects(replayer);
  const refused = effects.filter((effect) => base.refusals.includes(effect));
  const accepting = acceptingReplies(replayer, refused);
  if (Object.keys(accepting).length > 0) {
    const good = await replayer.replay({ ...request, backend: { ...request.backend, ...accepting } });
    const first = refused.find(({ entry }) => entry! in accepting)!;
    const how = (first.reply?.status ?? 200) < 400 ? 'body' : 'status';
    return good?.delivered ? judge(replayer, { good, bad: base, refused: first, how }) : [];
  }
  const tried = (base.delivered ? effects : []).filter((effect, at, all) => {
    const alike = all.slice(0, at).filter(({ step, target }) => step === effect.step && target === effect.target);
    return !effect.refused && alike.length < MOST_ALIKE && !alike.some(({ payload }) => same(payload, effect.payload));
  });
  return (await Promise.all(tried.map((effect) => tryRefusing(replayer, effect)))).flat();
}
