// What a run did not do is evidence only if the run was clean, and nothing that it left out could have done it.
import { asideOf, isWrite, updatesARecord } from '../guess/effect.js';
import { isContactDetail } from '../guess/identity.js';
import { namesAnId } from '../guess/keys.js';
import { readsAsFailure } from '../guess/outcome.js';
import { leavesOf, unwrap } from '../json/values.js';
import type { CallStep } from '../model/contract.js';
import type { Effect } from '../model/effect.js';
import type { Verdict } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import type { OpenEnd } from '../model/run.js';
import type { Follower } from '../model/scan.js';
import { addsARow, isAtOutlet, REPLY_OF, storeOf, tableOf, targetName } from '../notation/effects.js';
import { covers, parseArgument } from '../notation/fact-name.js';
import { isSameName, wordsOf } from '../text/words.js';
import type { Subject } from './alter.js';
import { gapFor, gapOfHandoff, showsMore } from './gaps.js';
import type { Outcome } from './outcome.js';
import { hasValue } from './outputs.js';
import type { Replayer } from './replayer.js';
import { placeOf } from './sending.js';

const MOST_FLIPS = 24;

function followersOf({ base, context }: Replayer): Follower[] {
  const { tool } = base.request.steps[base.trace.handoffStep!] as CallStep;
  return context.spec.found?.[tool]?.followers ?? [];
}

/** The code that looks for a name which an effect has: an event's, a member's or a short text. */
function readerOf(replayer: Replayer, effect: Effect): Follower | undefined {
  const leaves = leavesOf(unwrap(effect.payload));
  const member = [...targetName(effect).split(/[.()]/), ...leaves.flatMap(({ path }) => path)];
  const names = { tool: [], member, value: [...member, ...leaves.map(({ value }) => String(value))] };
  return followersOf(replayer).find(
    ({ name, on, isApart }) => !(isApart && effect.kind === 'result') && names[on].some((own) => isSameName(own, name)),
  );
}

/** Where something was left for code that did not run. */
function leftAt(replayer: Replayer, effect: Effect): OpenEnd {
  const reader = readerOf(replayer, effect);
  const what = effect.kind === 'result' ? 'in its result' : `in ${targetName(effect)}`;
  const cause = `it is only left ${what}, and the code that ${reader ? 'takes' : 'may take'} it from there did not run`;
  return { cause, at: reader ?? effect.at };
}

function branchOnName(replayer: Replayer, mustCarry: boolean): OpenEnd | undefined {
  const at = followersOf(replayer).find(({ on, mayCarry }) => on === 'tool' && (mayCarry || !mustCarry));
  return at && { cause: "other code branches on the tool's name, and did not run", at };
}

/** The guess that, taken the other way, gives a run which passes this test. */
async function decidingGuess(replayer: Replayer, test: (outcome: Outcome) => boolean): Promise<OpenEnd | undefined> {
  const guesses = (replayer.base.trace.guesses ?? []).filter(({ step }) => step >= 0).slice(-MOST_FLIPS);
  const flipped = await Promise.all(
    guesses.map(({ text, took }) => replayer.run({ ...replayer.request, conditions: { [text]: !took } })),
  );
  const guess = guesses.find((_, at) => test(flipped[at]!));
  return guess && { cause: `it depends on \`${guess.text}\`, which was guessed to be ${guess.took}`, at: guess, guess };
}

/** A stand-in that took the value, if the package has something that came back from it. A real client might pass it on. */
function lostInStandIn({ base }: Replayer, value: Scalar): OpenEnd | undefined {
  const { ledger } = base.trace;
  const texts = [...base.fields.values()].map(String);
  const gave = (effect: Effect): boolean => {
    const starts = effect.standIn?.gives ?? [`[${REPLY_OF}${storeOf(effect).replace(/^\w+:\/\//, '')}`];
    return texts.some((text) =>
      starts.some((start) => (start.startsWith('[') ? text.includes(start) : text === start)),
    );
  };
  const taker = ledger.find(
    (effect, at) =>
      !isAtOutlet(effect) &&
      (effect.standIn || effect.kind === 'request') &&
      hasValue(effect, value) &&
      ledger
        .slice(at, isWrite(effect) ? undefined : at + 1)
        .some((later) => storeOf(later) === storeOf(effect) && gave(later)),
  );
  return (
    taker && {
      cause: `it goes to a stand-in for ${targetName(taker)}, whose answer is in the package`,
      at: taker.at,
      ...(tableOf(taker) && { isInDatabase: true as const }),
    }
  );
}

/** A record that was found by one of the customer's details, and that the package refers to, may hold the others. */
function onContactRecord(replayer: Replayer, name: string): OpenEnd | undefined {
  const details = isContactDetail(name)
    ? replayer.subjects.filter(({ fact }) => isContactDetail(fact.path.join(' ')))
    : [];
  const found = details.map(({ version }) => lostInStandIn(replayer, version.value)).find(Boolean);
  return (
    found && {
      ...found,
      cause: 'the package refers to a record of the customer, which a stand-in gave and which may hold it',
    }
  );
}

/** A key of `start` that no handler took may be what one looked for under another name, and was given a stand-in for. */
function takenOtherwise({ base: { trace, request, fields } }: Replayer, name: string): OpenEnd | undefined {
  const [key = ''] = name.split('.');
  if (!Object.hasOwn(request.start, key) || trace.steps.some(({ reads }) => reads.includes(key))) return undefined;
  const last = (text: string): string | undefined => wordsOf(text).at(-1);
  const isSent = (text: string): boolean => [...fields.values()].some((field) => String(field).includes(text));
  const [member] =
    Object.entries(trace.madeUp ?? {}).find(([each, text]) => last(each) === last(name) && isSent(text)) ?? [];
  return member === undefined
    ? undefined
    : { cause: `the handler reads ${member}, which was made up`, isInStart: true };
}

/** A stored log may be what the desk reads. */
function storedAsLog({ base: { trace } }: Replayer, test: (effect: Effect) => boolean): OpenEnd | undefined {
  const isStored = (effect: Effect): boolean =>
    effect.step >= trace.handoffStep! && asideOf(effect) === 'log' && addsARow(effect);
  const stored = trace.ledger.find((effect) => isStored(effect) && test(effect));
  return stored && { cause: `it is only stored by ${targetName(stored)}, which is named as a log`, at: stored.at };
}

/** A function's parameter, unlike a model's argument, was there before the transfer, and may be in a record that the desk opens. */
export function mayBeOnRecord({ base, context }: Replayer, { fact }: Pick<Subject, 'fact'>): boolean {
  if (!fact.tool || !context.spec.found?.[fact.tool]?.isInferred) return false;
  const isRecord = (effect: Effect): boolean =>
    effect.standIn !== undefined && (effect.standIn.isStored || updatesARecord(effect));
  // The code that called it has the parameter too.
  if (base.trace.delivery?.isUnfollowed) return true;
  const hasAnId = [...base.fields].some(([field, text]) => namesAnId(field) || /\bs?id-1\b/.test(String(text)));
  return hasAnId || base.trace.ledger.some((effect) => effect.kind === 'row' || isRecord(effect));
}

function shown({ context }: Replayer, end: OpenEnd | undefined): OpenEnd | undefined {
  return end && { ...end, at: placeOf(context.spec, end) };
}

/** Why a value that the package lacks may reach the desk all the same. */
export async function openEndFor(replayer: Replayer, name: string, value: Scalar): Promise<OpenEnd | undefined> {
  const { base, context } = replayer;
  const { ledger, handoffStep, openEnds = [] } = base.trace;
  const gap = await gapFor(replayer, value);
  if (gap || !context.spec.standIns) return shown(replayer, gap);
  const isLeft = (effect: Effect): boolean =>
    effect.step === handoffStep &&
    (effect.isUnfollowed || (effect.kind === 'result' && readerOf(replayer, effect) !== undefined)) &&
    hasValue(effect, value);
  const left = context.spec.handoff.outlets.length === 0 ? ledger.find(isLeft) : undefined;
  const end =
    openEnds[0] ??
    (left && leftAt(replayer, left)) ??
    (context.spec.handoff.outlets.length === 0
      ? (branchOnName(replayer, true) ?? storedAsLog(replayer, (effect) => hasValue(effect, value)))
      : undefined) ??
    takenOtherwise(replayer, name) ??
    lostInStandIn(replayer, value) ??
    onContactRecord(replayer, name) ??
    (await decidingGuess(replayer, showsMore(base, value)));
  return shown(replayer, end);
}

/** Why a transfer that was seen to send nothing may still reach the desk. */
export async function openEndOfHandoff(replayer: Replayer): Promise<OpenEnd | undefined> {
  const { ledger, handoffStep, delivery, openEnds = [], passedOver, steps } = replayer.base.trace;
  if (delivery) return shown(replayer, delivery.isUnfollowed && leftAt(replayer, ledger.findLast(isAtOutlet)!));
  const { absent, handoff } = replayer.context.spec;
  if (absent && handoff.outlets.some((outlet) => 'table' in outlet))
    return { cause: 'its outlet is a table, which a stand-in may know by no name', isInDatabase: true };
  const gap = await gapOfHandoff(replayer);
  if (gap || !replayer.context.spec.standIns) return shown(replayer, gap);
  const result = ledger.find(({ kind, step }) => kind === 'result' && step === handoffStep);
  const end =
    openEnds[0] ??
    branchOnName(replayer, false) ??
    (result && readerOf(replayer, result) && leftAt(replayer, result)) ??
    storedAsLog(replayer, () => true) ??
    (await decidingGuess(replayer, ({ delivered }) => delivered)) ??
    passedOver ??
    (readsAsFailure(steps[handoffStep!]!.result) ? { cause: 'it turned the call down' } : undefined);
  return shown(replayer, end);
}

/** A verdict that rests on no more than the run can show. */
export async function withOpenEnd(replayer: Replayer, verdict: Verdict): Promise<Verdict> {
  const { base, context } = replayer;
  const { id, status, origin } = verdict;
  const unknown = (end: OpenEnd): Verdict => ({
    id,
    origin,
    status: 'unknown',
    fields: [],
    doubt: end.cause,
    openEnd: end,
  });
  if (status === 'answered' && base.trace.delivery!.isUnfollowed) return unknown((await openEndOfHandoff(replayer))!);
  const { fact } = context.spec.questions[id]!;
  const mayBeAColumn = /^[^(]+\./.test(fact) && !base.trace.steps.some(({ writes }) => fact.split('.')[0]! in writes);
  if (status === 'open' && context.spec.absent && mayBeAColumn)
    return unknown({ cause: 'it may be a column, and a stand-in stores nothing', isInDatabase: true });
  if (status !== 'lost' || (verdict.wrong && verdict.wrong.kind !== 'placeholder')) return verdict;
  const [held] = [...base.facts.values()].flatMap(({ name, held: versions }) => (covers(fact, name) ? versions : []));
  const isWithCaller =
    base.trace.delivery?.isUnfollowed && context.spec.found?.[parseArgument(fact)?.tool ?? '']?.isInferred;
  const end = isWithCaller
    ? await openEndOfHandoff(replayer)
    : held && (await openEndFor(replayer, parseArgument(fact)?.argument ?? fact, held.value));
  return end ? unknown(end) : verdict;
}
