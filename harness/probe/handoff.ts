import { mayBeForADesk, updatesARecord } from '../guess/effect.js';
import { saysWho } from '../guess/identity.js';
import { readsAsFailure } from '../guess/outcome.js';
import { movesACall } from '../guess/transfer.js';
import { shows } from '../match/shows.js';
import type { CallStep } from '../model/contract.js';
import type { Effect } from '../model/effect.js';
import type { HandoffEvidence, PathEvidence, Verdict } from '../model/evidence.js';
import { idsInPath, IN_MEMORY, isAtOutlet, mayBeOfATable, spokenIn, wasReplied } from '../notation/effects.js';
import { coveredBy } from '../notation/fact-name.js';
import { isForReceiver } from '../notation/handoff.js';
import { phraseOf } from '../text/words.js';
import type { Subject } from './alter.js';
import { claimIn } from './claim.js';
import { doNotAskOn } from './do-not-ask.js';
import { handoffReads } from './loss.js';
import { noticeLeftOut } from './notices.js';
import { openEndOfHandoff } from './open-ends.js';
import { partsOf } from './outputs.js';
import type { Probes } from './probes.js';
import type { Replayer } from './replayer.js';
import { sendingOf } from './sending.js';
import { fieldsShowing } from './showing.js';

/**
 * Whether a transfer that sent no package says that it did. A written journey vouches that its transfer is due, so there
 * it is enough that nothing says otherwise. A generated call may rightly be turned down in ways that are not known.
 */
function claimsSuccess({ base, context }: Replayer, isWritten: boolean): boolean {
  const step = base.trace.handoffStep!;
  const { tool, expect, confirm } = base.request.steps[step] as CallStep;
  const delivering = context.written.filter(({ delivered }) => delivered);
  if (delivering.length === 0) return isWritten;
  if (expect !== undefined || confirm === false || (!isWritten && isForReceiver(context.spec))) return false;
  const own = delivering.filter(({ request, trace }) => Object(request.steps[trace.handoffStep!]).tool === tool);
  if (own.length === 0 && isWritten) return !readsAsFailure(base.trace.steps[step]!.result);
  return (own.length > 0 ? own : delivering).some((outcome) => {
    const claim = claimIn(context.spec, { outcome, step: outcome.trace.handoffStep! }, { outcome: base, step });
    if (!claim) return isWritten && isForReceiver(context.spec) && !readsAsFailure(base.trace.steps[step]!.result);
    return isWritten || (claim.by !== 'silence' && !claim.besides);
  });
}

/** The transfer's writes that no outlet names, and whether they have all the answers that the agent held. */
function sentElsewhere({ base, context: { spec } }: Replayer): HandoffEvidence['elsewhere'] {
  const writes = base.trace.ledger.filter(
    (effect) =>
      effect.step >= base.trace.handoffStep! &&
      !effect.refused &&
      !effect.target.startsWith(IN_MEMORY) &&
      mayBeForADesk(effect),
  );
  if (writes.length === 0) return undefined;
  const asked = Object.values(spec.questions).map(({ fact }) => fact);
  const answers = [...base.facts.values()].flatMap(({ name, held: [version] }) =>
    version && typeof version.value !== 'boolean' && coveredBy(asked, name) ? version.value : [],
  );
  const texts = writes.flatMap((effect) => [...partsOf(effect).values()]);
  const hasAnswers = answers.every((value) => texts.some((text) => shows(text, value)));
  return { ...sendingOf(spec, base, writes.at(-1)!), hasAnswers, isOwed: answers.length > 0 };
}

/** Set if nothing that the desk gets says who the customer is, or which conversation this is. */
export function anonymityOf({ base, subjects }: Replayer): PathEvidence['anonymous'] {
  const { ledger } = base.trace;
  const sent = ledger.filter(({ desk, refused }) => desk && !refused);
  // The platform that takes a result, and a function that sends nothing on, know the conversation by themselves.
  const leaves = (effect: Effect): boolean =>
    effect.kind === 'call' && !effect.standIn
      ? sent.some(({ within }) => ledger[within ?? -1] === effect)
      : !['result', 'route'].includes(effect.kind);
  const outlets = sent.filter(isAtOutlet);
  if (!base.delivered || base.trace.delivery!.isUnfollowed || !outlets.every(leaves)) return undefined;
  const isTold = subjects.some(({ version }) => fieldsShowing(base.fields, version.value).length > 0);
  if (!isTold && outlets.every((effect) => mayBeOfATable(effect) && updatesARecord(effect)))
    return { isKnown: true, isOnlyAFlag: true };
  const isOwn = (value: unknown): boolean => sent.some((effect) => wasReplied(effect, String(value)));
  const identities = subjects.filter(({ fact, version }) => saysWho(fact.path.join(' '), version.value));
  const saysWhose = sent.some((effect) => {
    // A new row's own id says nothing of whose it is.
    const parts = [...partsOf({ ...effect, payload: effect.row?.whole ?? effect.payload })].filter(
      ([part]) => effect.row?.action !== 'insert' || !/^body\._?id$/.test(part),
    );
    const showsOne = (some: Subject[]): boolean =>
      parts.some(([, text]) => some.some(({ version }) => shows(text, version.value)));
    // The ids and numbers in a command to move a call say which call and where to. The person who picks up sees none.
    if (effect.standIn && movesACall(effect.target))
      return showsOne(identities.filter(({ fact }) => !/\b(s?id|number|phone|extension)$/.test(phraseOf(fact.name))));
    return (
      idsInPath(effect).some((id) => !isOwn(id)) ||
      showsOne(identities) ||
      parts.some(([part, text]) => part.startsWith('body') && !isOwn(text) && saysWho(part, text))
    );
  });
  return saysWhose ? undefined : { isKnown: identities.length > 0 };
}

export async function handoffOf(
  replayer: Replayer,
  probes: Probes,
  verdicts: Verdict[],
  isWritten: boolean,
): Promise<HandoffEvidence | undefined> {
  const { base, context } = replayer;
  const { trace, request, delivered } = base;
  const { handoffStep, delivery } = trace;
  if (handoffStep === undefined) return undefined;
  const last = trace.ledger.findLast(isAtOutlet);
  const hidden = await probes.hiddenRefusals();
  const openEnd = await openEndOfHandoff(replayer);
  const isRefused = base.refusals.some((effect) => effect.desk !== 'optional');
  const { screen, doNotAsk } = context.spec.handoff;
  // On a generated path, a renderer is called only for its list.
  const isScreenDue = trace.isScreenReturned || (screen !== undefined && doNotAsk !== undefined);
  return {
    tool: (request.steps[handoffStep] as CallStep).tool,
    delivered,
    package: delivered ? delivery!.package : null,
    bytes: delivery?.bytes ?? 0,
    result: trace.steps[handoffStep]!.result ?? null,
    spoken: spokenIn(trace, handoffStep),
    reads: handoffReads(replayer),
    sent: last && sendingOf(context.spec, base, last),
    refused: delivery !== undefined && !delivered,
    isPartlyRefused: delivered && isRefused,
    claimsSuccess: delivery ? !isRefused || hidden.length > 0 : claimsSuccess(replayer, isWritten),
    hidden,
    unused: delivered && base.refusals.length === 0 ? delivery!.unused : [],
    elsewhere: delivery ? undefined : sentElsewhere(replayer),
    openEnd,
    announcedBy: noticeLeftOut(replayer),
    lacksScreen: (delivered && isScreenDue && trace.screen === undefined) || undefined,
    doNotAsk: doNotAskOn(context, base, isWritten),
    plantedField: delivered && screen ? await probes.plantedField(verdicts.flatMap(({ fields }) => fields)) : undefined,
  };
}
