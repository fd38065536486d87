import { unique } from '../json/lists.js';
import { mapLeaves, same } from '../json/values.js';
import type { Redactor } from '../match/redact.js';
import type { Backend, Spec } from '../model/contract.js';
import type { ReceiptCall } from '../model/evidence.js';
import type { Json } from '../model/json.js';
import type { RunRequest } from '../model/run.js';
import { effectsOf } from '../notation/effects.js';
import { matchesTarget } from '../notation/target.js';
import { quoting } from '../notation/template.js';
import { otherValue } from './other-value.js';
import type { Outcome } from './outcome.js';
import { receiptCalls } from './receipt-calls.js';
import type { Replayer } from './replayer.js';

/** The same path with one thing different, and the step at which the call then comes. */
interface Variation {
  when: string;
  request: RunRequest;
  step: number;
}

/** The backend, with each reply that holds the reference or its end giving another. */
function withOtherReference(backend: Backend, reference: string): Backend {
  const changed = mapLeaves(backend as Json, (leaf, [, part]) => {
    if (part !== 'json' && part !== 'text') return leaf;
    if (typeof leaf === 'string' && leaf.includes(reference))
      return leaf.replaceAll(reference, String(otherValue(reference, 'last')));
    return String(leaf).length > 2 && reference.endsWith(String(leaf)) ? otherValue(leaf, 'last') : leaf;
  });
  return changed as Backend;
}

/** What a journey's author rarely lists: another reference, a second call, a backend that fails, a step left out. */
function variationsOf(
  { request, base, context }: Replayer,
  { step, tool, entry, reference }: ReceiptCall,
): Variation[] {
  const { steps } = request;
  const { via } = context.spec.receipts![entry]!;
  const actions = effectsOf(base.trace, 'request', step).filter(({ target }) => !via || !matchesTarget(via, target));
  const again = [...steps.slice(0, step + 1), { customer: '' }, ...steps.slice(step)];
  return [
    {
      when: 'the action returns another reference',
      request: { ...request, seed: 2, backend: withOtherReference(request.backend, reference!) },
      step,
    },
    { when: `${tool} is called a second time`, request: { ...request, steps: again }, step: step + 2 },
    ...unique(actions.map((action) => action.entry!)).map((failing) => ({
      when: `${failing} fails`,
      request: { ...request, outage: { entry: failing, how: 'status' as const } },
      step,
    })),
    ...steps.slice(0, step).flatMap((left, at) =>
      'tool' in left
        ? [
            {
              when: `${left.tool} is not called first`,
              request: { ...request, steps: steps.toSpliced(at, 1) },
              step: step - 1,
            },
          ]
        : [],
    ),
  ];
}

/** Puts `{fact}` for each value that a text is seen to quote, so that other test data needs no new approval. */
async function templatesOf(
  replayer: Replayer,
  call: ReceiptCall,
  callsIn: (outcome: Outcome) => ReceiptCall[],
): Promise<string[]> {
  let { texts } = call;
  const subjects = replayer.subjects.filter(
    ({ version }) => typeof version.value !== 'boolean' && version.value !== '',
  );
  subjects.sort((a, b) => String(b.version.value).length - String(a.version.value).length);
  for (const subject of subjects) {
    const quoted = quoting(String(subject.version.value));
    if (!texts.some((text) => text.search(quoted) >= 0)) continue;
    const [other] = replayer.candidates(subject);
    const replay = other === undefined ? undefined : await replayer.alter(subject, other);
    const after = replay && callsIn(replay).find(({ step, entry }) => step === call.step && entry === call.entry);
    if (after && !same(after.texts, call.texts) && after.texts.some((text) => text.includes(String(other))))
      texts = texts.map((text) => text.replace(quoted, () => `{${subject.fact.name}}`));
  }
  return texts;
}

/** The calls of a written journey that owe a receipt, and then the same calls with one thing different. */
export async function probeReceipts(replayer: Replayer): Promise<ReceiptCall[]> {
  const { context, base } = replayer;
  const callsIn = (outcome: Outcome): ReceiptCall[] => receiptCalls(context.spec, context.tools, outcome);
  const written = callsIn(base);
  const variations = written
    .filter(({ outcome, reference }) => outcome === 'success' && reference !== undefined)
    .flatMap((call) => variationsOf(replayer, call));
  const varied = variations.map(async ({ when, request, step }) => {
    const outcome = await replayer.run(request);
    const failed = outcome.trace.failure ? (outcome.trace.failure.step ?? 0) : Infinity;
    // A turn that was cut short by a later step cannot show that a reference is never sent.
    const isJudged = (call: ReceiptCall): boolean =>
      failed === Infinity || (failed >= step && call.outcome !== 'success');
    return callsIn(outcome).flatMap((call) => (call.step === step && isJudged(call) ? [{ ...call, when }] : []));
  });
  const templated = written.map(async (call) => ({ ...call, template: await templatesOf(replayer, call, callsIn) }));
  return [...(await Promise.all(templated)), ...(await Promise.all(varied)).flat()];
}

/** The texts of each wording whose source is a receipt. */
export function receiptWording({ wording }: Spec, calls: ReceiptCall[]): Record<string, string[]> {
  const textsOf = (tool: string): string[] => calls.flatMap((call) => (call.tool === tool && call.template) || []);
  return Object.fromEntries(
    Object.entries(wording).flatMap(([id, { source }]) => ('receipt' in source ? [[id, textsOf(source.receipt)]] : [])),
  );
}

export function withoutSecretsSaid(call: ReceiptCall, redactor: Redactor): ReceiptCall {
  const { reference, said, texts, template, known } = call;
  return {
    ...call,
    ...redactor.json({ ...(reference && { reference }), ...(template && { template }), said, texts, known }),
  };
}
