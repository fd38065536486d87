import { outcomeOf, referenceIn } from '../guess/receipt.js';
import { leavesOf, textsIn } from '../json/values.js';
import { codesIn, findReference, saysReference } from '../match/said.js';
import { plainText } from '../match/shows.js';
import type { Receipt, Spec, Step } from '../model/contract.js';
import type { ReceiptCall } from '../model/evidence.js';
import type { Json } from '../model/json.js';
import type { ToolInfo, Trace } from '../model/run.js';
import { effectsOf, spokenIn } from '../notation/effects.js';
import { matchesTarget } from '../notation/target.js';
import { tidy } from '../text/tidy.js';
import type { Outcome } from './outcome.js';

const BEST_FIRST = ['success', 'pending', 'refused'];

/** The steps of the customer turn that holds a step. The answer to a confirmation starts a turn too. */
function turnOf(steps: Step[], trace: Trace, at: number): number[] {
  const opens = (step: Step, index: number): boolean => 'customer' in step || trace.steps[index]?.asked !== undefined;
  const first = steps.findLastIndex((step, index) => index <= at && opens(step, index));
  const next = steps.findIndex((step, index) => index > at && opens(step, index));
  return [...steps.keys()].slice(Math.max(first, 0), next < 0 ? undefined : next);
}

/** What a step said word for word, and the part of that which was said while its tool was running. */
function speechOf(trace: Trace, at: number): { exact: string[]; timed: string[] } {
  const [spoken, { saidAfter = [] }] = [spokenIn(trace, at), trace.steps[at]!];
  const timed = spoken.filter((text) => !saidAfter.some((said) => said.text === text));
  return { timed, exact: spoken.filter((text) => !saidAfter.some((said) => said.text === text && said.isRephrased)) };
}

/** What one step sent to the customer. */
function sentBy({ via }: Receipt, trace: Trace, at: number, tool: ToolInfo | undefined): string[] {
  const step = trace.steps[at];
  if (!step) return [];
  const carried = effectsOf(trace, 'request', at).filter(
    ({ target, refused }) => via !== undefined && matchesTarget(via, target) && !refused,
  );
  const bodies = [...carried.map(({ payload }) => payload), ...(tool?.saysResult ? [step.result] : [])];
  return [...speechOf(trace, at).exact, ...bodies.map((body) => textsIn(body).join(' '))].map(tidy).filter(Boolean);
}

function withPlaceholder(text: string, reference: string | undefined): string {
  const span = reference === undefined ? undefined : findReference(text, reference);
  return span ? `${text.slice(0, span.start)}{reference}${withPlaceholder(text.slice(span.end), reference)}` : text;
}

/** What the conversation held before a call's result: the start, the arguments, and what other tools returned. */
export function valuesBefore(steps: Step[], trace: Trace, at: number): string[] {
  const values = steps.slice(0, at + 1).map((step, index): Json => {
    const { args = Object(step).args ?? null, result = null } = trace.steps[index]!;
    return [args, Object(step).tool === Object(steps[at]).tool ? null : result];
  });
  return leavesOf([trace.start, ...values]).map(({ value }) => String(value));
}

/** Each call of a tool that has a receipt, with what the customer was told of it. */
export function receiptCalls(spec: Spec, tools: ToolInfo[], { request, trace }: Outcome): ReceiptCall[] {
  const { steps } = request;
  const calls: ReceiptCall[] = [];
  for (const [at, step] of steps.entries()) {
    const taken = trace.steps[at];
    if (!('tool' in step) || !taken) continue;
    const { result = null } = taken;
    const entries = (spec.receipts ?? [])
      .filter(({ tool }) => tool === step.tool)
      .map((receipt) => ({ receipt, outcome: outcomeOf(receipt, result), reference: referenceIn(receipt, result) }))
      .sort((a, b) => BEST_FIRST.indexOf(a.outcome) - BEST_FIRST.indexOf(b.outcome));
    const successes = entries.filter(({ outcome }) => outcome === 'success');
    // One result may issue two references, and each is owed.
    for (const { receipt, outcome, reference } of successes.length > 0 ? successes : entries.slice(0, 1)) {
      const sentAt = (index: number): string[] =>
        sentBy(
          receipt,
          trace,
          index,
          tools.find(({ name }) => name === Object(steps[index]).tool),
        );
      const gives = (text: string): boolean => reference !== undefined && saysReference(text, reference);
      const turn = turnOf(steps, trace, at);
      const others = turn.filter((index) => index !== at && (index > at || outcome === 'success'));
      const own = sentAt(at);
      // Streamed text comes in pieces, which may part a reference.
      const isParted = !own.some(gives) && gives(own.join(' '));
      const said = [...(isParted ? [own.join(' ')] : own), ...others.flatMap(sentAt).filter(gives)];
      const issued = calls.flatMap((call) =>
        call.outcome === 'success' && call.step < at ? (call.reference ?? []) : [],
      );
      const earlier = new Set([...issued, ...valuesBefore(steps, trace, at)].map(plainText));
      const isAfter = turn.some((index) => trace.steps[index]?.saidAfter);
      const timed = isAfter ? speechOf(trace, at).timed : outcome === 'success' && !own.some(gives) ? said : own;
      calls.push({
        tool: step.tool,
        entry: spec.receipts!.indexOf(receipt),
        step: at,
        outcome,
        reference,
        isRepeat: issued.includes(reference!),
        isSent: said.some(gives),
        isSentLater: [...steps.keys()].slice(turn.at(-1)! + 1).some((index) => sentAt(index).some(gives)),
        said,
        texts: said.map((text) => withPlaceholder(text, reference)),
        rephrased: turn
          .flatMap((index) => trace.steps[index]?.saidAfter ?? [])
          .find(({ text, isRephrased }) => isRephrased && gives(text))?.text,
        timed,
        characters: timed.join(' ').replace(/<[^<>]*>/g, '').length,
        known: said.flatMap(codesIn).flatMap(({ code }) => (earlier.has(code) ? code : [])),
        requests: turn
          .flatMap((index) => effectsOf(trace, 'request', index))
          .filter(({ payload }) => textsIn(payload).some((text) => text.includes(' ') && gives(text)))
          .map(({ entry }) => entry!),
      });
    }
  }
  return calls;
}
