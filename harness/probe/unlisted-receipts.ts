import { purposeOf, referencesIn, type Issued } from '../guess/action.js';
import { asideOf, createsARecord, isWrite } from '../guess/effect.js';
import { textsIn } from '../json/values.js';
import { saysReference } from '../match/said.js';
import { shows } from '../match/shows.js';
import type { Spec } from '../model/contract.js';
import type { UnlistedReceipt } from '../model/evidence.js';
import type { Trace } from '../model/run.js';
import { spokenIn } from '../notation/effects.js';
import { isRephrased } from '../notation/handoff.js';
import type { Outcome } from './outcome.js';
import { receiptCalls, valuesBefore } from './receipt-calls.js';
import type { ProbeContext } from './replayer.js';
import { secretValues } from './secret-values.js';

/** A lookup may be a POST, so its name counts against it. A record may be kept where no effect shows, so a name can do. */
function madeARecord({ ledger }: Trace, at: number, tool: string): 'surely' | 'maybe' | undefined {
  const purpose = purposeOf(tool);
  if (purpose === 'looks-up') return undefined;
  const effects = ledger.filter((effect) => effect.step === at && effect.kind !== 'result' && !asideOf(effect));
  const writes = effects.filter((effect) => !effect.refused && isWrite(effect));
  const made = writes.map(createsARecord);
  if (made.includes('surely') || (purpose === 'makes' && (effects.length === 0 || writes.length > 0))) return 'surely';
  return made.find(Boolean);
}

/** What code says word for word of the handoff, where no run hears it as speech. */
function exactWording({ wording }: Spec, trace: Trace): string[] {
  return Object.entries(wording).flatMap(([id, entry]) => (isRephrased(entry) ? [] : (trace.wording[id] ?? [])));
}

/** What is known of the likeliest of a call's references, unless none is new or code says one. */
function unsaidOf(
  { spec, tools }: ProbeContext,
  outcome: Outcome,
  at: number,
  returned: Issued[],
): Omit<UnlistedReceipt, 'isSurelyMade'> | undefined {
  const { request, trace } = outcome;
  // Most sound tools say it themselves, which is quick to see.
  if (spokenIn(trace, at).some((text) => returned.some(({ reference }) => saysReference(text, reference))))
    return undefined;
  const known = [
    ...valuesBefore(request.steps, trace, at),
    ...request.steps.slice(0, at).flatMap((step) => ('customer' in step ? step.customer : [])),
    ...secretValues(spec, outcome),
  ];
  const issued = returned.filter(({ reference }) => !known.some((text) => shows(text, reference)));
  if (issued.length === 0) return undefined;
  const receipts = issued.map(({ receipt }) => receipt);
  const calls = receiptCalls({ ...spec, receipts }, tools, outcome).filter(({ step }) => step === at);
  const worded = at === trace.handoffStep ? exactWording(spec, trace) : [];
  // One reference that the customer is given is enough for the record.
  const isGiven = calls.some(
    ({ isSent, reference }) => isSent || worded.some((text) => saysReference(text, reference!)),
  );
  if (isGiven) return undefined;
  const { receipt, reference, isNamed } = issued[0]!;
  const isCarried = trace.ledger.some(
    ({ kind, step, desk, payload }) =>
      step >= at &&
      !desk &&
      (kind === 'request' || kind === 'call') &&
      textsIn(payload).some((text) => text.includes(' ') && saysReference(text, reference)),
  );
  return { receipt, reference, isNamed, isCarried, isSentLater: calls.some((call) => call.isSentLater) };
}

/** For each tool that `receipts` does not list, the first new reference that no code says in its turn. It takes no replay. */
export function unlistedReceipts(context: ProbeContext, outcome: Outcome): UnlistedReceipt[] {
  const { request, trace } = outcome;
  const settled = new Set(context.spec.receipts?.map(({ tool }) => tool));
  const seen = new Set<string>();
  const found: UnlistedReceipt[] = [];
  for (const [at, step] of request.steps.entries()) {
    if (!('tool' in step) || settled.has(step.tool)) continue;
    const made = madeARecord(trace, at, step.tool);
    const all = made ? referencesIn(step.tool, trace.steps[at]?.result ?? null) : [];
    const returned = all.filter(({ reference }) => !seen.has(reference));
    for (const { reference } of returned) seen.add(reference);
    const unsaid = returned.length > 0 && unsaidOf(context, outcome, at, returned);
    if (!unsaid) continue;
    found.push({ ...unsaid, isSurelyMade: made === 'surely' });
    settled.add(step.tool);
  }
  return found;
}
