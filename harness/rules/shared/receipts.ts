import { claimsDone, impliesPending, saysPending, speaksOfEarlier } from '../../guess/promise/done.js';
import { isLabelled } from '../../guess/receipt.js';
import { codesIn } from '../../match/said.js';
import { plainText } from '../../match/shows.js';
import type { Evidence, ReceiptCall } from '../../model/evidence.js';
import type { ReceiptResult } from '../../model/report.js';
import { escapeRegExp } from '../../text/patterns.js';
import { toolPlace } from './places.js';
import { quote } from './promises.js';
import type { Draft } from './rule.js';

export interface JudgedCall extends ReceiptCall {
  journey: string;
  status: ReceiptResult['status'];
}

const shapeOf = (code: string): string => code.replace(/\d/g, '9').replace(/\D/g, 'a');

/** Whether a code has the letters that this reference begins with. */
function sharesPrefix(code: string, reference: string): boolean {
  const prefix = plainText(/^(?:[a-z]+[-_ ])+|^[a-z]+/i.exec(reference)?.[0] ?? '');
  return prefix !== '' && code.startsWith(prefix) && Math.abs(code.length - plainText(reference).length) <= 2;
}

/** Whether a success says something that the customer would take for its reference. */
function givesAnother({ said, reference = '' }: ReceiptCall): boolean {
  const isLike = (text: string): boolean =>
    codesIn(text).some(
      ({ code, start }) =>
        sharesPrefix(code, reference) || shapeOf(code) === shapeOf(plainText(reference)) || isLabelled(text, start),
    );
  const isGap = (text: string): boolean =>
    [...text.matchAll(/\b(undefined|null|None|NaN)\b|\[object /g)].some(({ index }) => isLabelled(text, index));
  return said.some((text) => isLike(text) || isGap(text));
}

/** Whether a call says a line that gives the reference on a success, whatever now stands in the reference's place. */
function repeatsReceipt({ texts }: ReceiptCall, successes: ReceiptCall[]): boolean {
  const lines = successes.flatMap((call) => call.template ?? []).filter((line) => line.includes('{reference}'));
  return lines.some((line) => {
    const parts = line.split(/\{[^{}\s]+\}/).map((part) => escapeRegExp(part.trim()));
    // A line that is little but its reference would match anything.
    return (
      /\p{L}{3}/u.test(parts.join('')) && texts.some((text) => new RegExp(`^${parts.join('[^.!?]{0,60}')}$`).test(text))
    );
  });
}

/** Whether a call that did not succeed gives a reference that is new to the conversation. */
function givesReference(call: ReceiptCall, successes: ReceiptCall[]): boolean {
  const isNew = (code: string): boolean => !call.known.includes(code);
  if (call.isSent) return isNew(plainText(call.reference!));
  return call.said.some((text) =>
    codesIn(text).some(
      ({ code, start }) =>
        isNew(code) &&
        successes.some(({ reference = '' }) =>
          /^[a-z]{2}/i.test(reference)
            ? sharesPrefix(code, reference)
            : isLabelled(text, start) && shapeOf(code) === shapeOf(plainText(reference)),
        ),
    ),
  );
}

function statusOf(call: ReceiptCall, successes: ReceiptCall[]): JudgedCall['status'] {
  const text = call.said.join(' ');
  if (call.outcome === 'success') {
    if (call.isSent) return 'sent';
    if (call.isRepeat) return 'none';
    if (repeatsReceipt(call, successes) || givesAnother(call)) return 'wrong';
    return call.reference === undefined ? 'none' : 'left-to-model';
  }
  const isSuccessLine = repeatsReceipt(call, successes);
  const soundsDone = isSuccessLine || claimsDone(text);
  if (call.outcome === 'pending') {
    if (saysPending(text) || (!isSuccessLine && impliesPending(text))) return 'none';
    return soundsDone ? 'premature' : 'pending-unsaid';
  }
  const isRepeat = call.isRepeat || speaksOfEarlier(text);
  return !isRepeat && (soundsDone || givesReference(call, successes)) ? 'on-refusal' : 'none';
}

/** Every call that owes a receipt. Those that a journey lists come first. */
export function judgedCalls({ paths }: Evidence): JudgedCall[] {
  const calls = paths.flatMap(({ journey, receipts = [] }) => receipts.map((call) => ({ ...call, journey })));
  const successes = calls.filter(({ outcome, when }) => outcome === 'success' && !when);
  const judge = (call: (typeof calls)[number]): JudgedCall => ({
    ...call,
    status: statusOf(
      call,
      successes.filter(({ tool }) => tool === call.tool),
    ),
  });
  return [...calls.filter(({ when }) => !when), ...calls.filter(({ when }) => when)].map(judge);
}

/** The first call of each tool with that status: one fault, one finding. */
export function firstWith(evidence: Evidence, status: JudgedCall['status']): JudgedCall[] {
  const calls = judgedCalls(evidence).filter((call) => call.status === status);
  return calls.filter((call) => calls.find(({ tool }) => tool === call.tool) === call);
}

export function receiptResults(evidence: Evidence): ReceiptResult[] {
  const calls = judgedCalls(evidence).filter(({ when, status }) => !when || (status !== 'sent' && status !== 'none'));
  const isKnown = (call: JudgedCall): boolean =>
    calls.find(({ tool, status }) => tool === call.tool && status === call.status) !== call;
  return calls
    .filter((call) => !call.when || !isKnown(call))
    .map(({ tool, journey, when, outcome, status, texts, template }) => ({
      ...{ tool, journey, ...(when && { when }) },
      ...{ outcome, status, texts: template ?? texts },
    }));
}

/** What every finding about a tool's receipt has. */
export function aboutReceipt(evidence: Evidence, tool: string): Pick<Draft, 'fact' | 'place' | 'wording'> {
  const { receipts = [], wording } = evidence.spec;
  const path = [receipts.find((receipt) => receipt.tool === tool)!.reference].flat().join('.');
  return {
    fact: `${tool}()${path && `.${path}`}`,
    place: toolPlace(evidence, tool),
    wording: Object.keys(wording).find((id) => Object(wording[id]!.source).receipt === tool),
  };
}

export function aboutCall(evidence: Evidence, call: JudgedCall): Omit<Draft, 'harm' | 'fix'> {
  const { journey, when, reference, said } = call;
  return {
    ...aboutReceipt(evidence, call.tool),
    journey,
    details: [
      ['when', when],
      ['returned', reference ?? 'no reference'],
      ['code says', said.length > 0 ? quote(said.join(' ')) : 'nothing'],
    ],
  };
}
