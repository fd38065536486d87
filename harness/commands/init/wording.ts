// Drafts what the contract says about the agent's own words: its promises, its list of open questions and its receipts.
import { listsOpenQuestions, namesAReference } from '../../guess/keys.js';
import { findBlanketPromise } from '../../guess/promise/index.js';
import { isObject, leavesOf, unwrap } from '../../json/values.js';
import { shows } from '../../match/shows.js';
import type { Contract, Receipt, Wording } from '../../model/contract.js';
import type { Scan } from '../../model/scan.js';
import { spokenIn } from '../../notation/effects.js';
import type { Outcome } from '../../probe/outcome.js';
import type { Replayer } from '../../probe/replayer.js';
import { at as placeText } from '../../rules/shared/places.js';
import { promiseWritten } from '../../rules/shared/promises.js';

const promiseIn = (text: unknown): string | undefined =>
  typeof text === 'string' ? findBlanketPromise(text) : undefined;

/** The wording, and where each was found. */
function wordingOf(
  { trace }: Outcome,
  { texts = [] }: Scan,
): { wording: Record<string, Wording>; wordingFrom: string[] } {
  const step = trace.handoffStep!;
  const spoken = spokenIn(trace, step);
  const hint = leavesOf(trace.steps[step]!.result).find(({ value }) => promiseIn(value));
  const said = [...spoken, hint?.value ?? ''].flatMap((text) => promiseIn(text) ?? []);
  const [promise] = texts
    .flatMap((text) => (text.isOnPage ? [] : (promiseWritten(text) ?? [])))
    .filter(({ promise: sentence }) => !said.some((other) => shows(other, sentence.replace(/\{.*/s, ''))));
  const isNoticed = spoken.some(promiseIn);
  const wording: Record<string, Wording> = {
    ...(promise && { promise: { spoken: 'before', source: { text: promise.promise }, promises: 'everything' } }),
    ...(isNoticed && { notice: { spoken: 'after', source: { sent: true } } }),
    ...(hint && { hint: { spoken: 'after', source: { result: hint.path }, rephrased: true } }),
  };
  const wordingFrom = [
    promise && `promise (from ${placeText(promise.place)})`,
    isNoticed && 'notice (said by the transfer)',
    hint && "hint (in the transfer's result)",
  ].filter((origin) => typeof origin === 'string');
  return { wording, wordingFrom };
}

/** The references that a tool returns and that code also says. One that only a model says is its owner's choice to gate. */
function receiptsOf({ trace, request }: Outcome): Receipt[] {
  return request.steps.flatMap((step, at) => {
    const isSaid = ({ path, value }: ReturnType<typeof leavesOf>[number]): boolean =>
      namesAReference(path.join(' ')) &&
      /\d/.test(String(value)) &&
      spokenIn(trace, at).some((text) => shows(text, value));
    const reference = leavesOf(trace.steps[at]?.result).find(isSaid);
    return 'tool' in step && reference ? { tool: step.tool, reference: reference.path.join('.') } : [];
  });
}

/** `hasQuestions`: a promise of everything can be held only to questions. */
export function saidBy(
  { base }: Replayer,
  scan: Scan,
  hasQuestions: boolean,
): Pick<Contract, 'wording' | 'receipts'> & { stillNeeds?: string; wordingFrom?: string[] } {
  const receipts = receiptsOf(base);
  if (!base.delivered || !hasQuestions) return { receipts };
  const result = unwrap(base.trace.steps[base.trace.handoffStep!]!.result ?? null);
  const [stillNeeds] = Object.entries(isObject(result) ? result : {}).flatMap(([key, value]) =>
    listsOpenQuestions(key) && Array.isArray(value) ? key : [],
  );
  return { ...wordingOf(base, scan), receipts, stillNeeds };
}
