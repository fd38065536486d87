import { readsAsFailure } from '../guess/outcome.js';
import { isEmpty } from '../json/values.js';
import type { CallStep } from '../model/contract.js';
import type { HandoffEvidence, PathEvidence, Verdict } from '../model/evidence.js';
import { toolReturning } from '../notation/results.js';
import { handoffReads } from './loss.js';
import type { Outcome } from './outcome.js';
import { probesOf, type Probes } from './probes.js';
import { probeReceiver } from './receiver.js';
import type { Replayer } from './replayer.js';
import { secretsIn } from './secrets.js';
import { withoutSecrets } from './taint.js';

async function handoffOf(
  replayer: Replayer,
  probes: Probes,
  verdicts: Verdict[],
): Promise<HandoffEvidence | undefined> {
  const { trace, request, delivered } = replayer.base;
  if (trace.handoffStep === undefined) return undefined;
  const { tool, expect, confirm } = request.steps[trace.handoffStep] as CallStep;
  const { result = null, spoken } = trace.steps[trace.handoffStep]!;
  const hasScreen = delivered && replayer.context.spec.handoff.screen;
  return {
    tool,
    delivered,
    package: delivered ? trace.delivery!.package : null,
    bytes: trace.delivery?.bytes ?? 0,
    result,
    spoken,
    reads: handoffReads(replayer),
    refused: trace.delivery?.refused ?? false,
    admitsFailure: expect !== undefined || confirm === false || readsAsFailure(result),
    hidesRefusal: await probes.hidesRefusal(),
    plantedField: hasScreen ? await probes.plantedField(verdicts.flatMap(({ fields }) => fields)) : undefined,
  };
}

function unrecordedTurns({ request: { steps }, trace }: Outcome): number[] {
  const turns: boolean[] = [];
  for (const [at, step] of steps.slice(0, (trace.handoffStep ?? -1) + 1).entries()) {
    if ('customer' in step) turns.push(false);
    else if (turns.length > 0 && ('set' in step || !isEmpty(step.args) || !isEmpty(trace.steps[at]!.writes)))
      turns[turns.length - 1] = true;
  }
  return turns.flatMap((isRecorded, at) => (isRecorded ? [] : [at + 1]));
}

/** Replays one path with each fact and secret altered, and says what became of them. A cache may give its own `probes`. */
export async function probe(
  replayer: Replayer,
  journey: string,
  probes: Probes = probesOf(replayer),
): Promise<PathEvidence> {
  const { context, base } = replayer;
  const questions = base.delivered ? Object.keys(context.spec.questions) : [];
  const [verdicts, accounts, secrets, wording] = await Promise.all([
    Promise.all(questions.map((id) => probes.verdict(id))),
    base.delivered ? probes.accounts() : [],
    probes.secrets(),
    probes.wording(),
  ]);
  const { steps } = base.request;
  const calls = steps.flatMap((step, at) =>
    'tool' in step ? [{ ...base.trace.steps[at]!, tool: step.tool, force: step.force }] : [],
  );
  const deep = replayer.subjects.flatMap(({ fact, version: { origin } }) =>
    origin.kind === 'tool' && !toolReturning(fact.name) ? [{ key: fact.name, tool: origin.tool }] : [],
  );
  return withoutSecrets({
    journey,
    steps,
    writes: [
      ...deep,
      ...calls.flatMap(({ tool, writes }) =>
        Object.entries(writes).flatMap(([key, value]) => (isEmpty(value) ? [{ key, tool }] : [])),
      ),
    ],
    discarded: calls.flatMap(({ tool, discarded = [] }) => discarded.map((key) => ({ key, tool }))),
    refused: calls.flatMap(({ tool, refused = [] }) => refused.map((refusal) => ({ ...refusal, tool }))),
    raised: base.raised.map((step) => ({ tool: (steps[step] as CallStep).tool, step })),
    reads: calls.flatMap(({ tool, reads }) => reads.map((key) => ({ key, tool }))),
    closed: calls.flatMap(({ tool, closed, force = false }) => (closed ? [{ tool, keys: closed, forced: force }] : [])),
    handoff: await handoffOf(replayer, probes, verdicts),
    // A generated path has no name, and the rules for history do not see it.
    receiver: journey === '' ? undefined : await probeReceiver(replayer, verdicts),
    routes: calls.flatMap(({ tool, receivers = [], via }) => receivers.map((to) => ({ tool, to, via }))),
    skipped: calls.flatMap(({ tool, skipped = [] }) => skipped.map((what) => ({ tool, what }))),
    verdicts,
    accounts,
    ...secrets,
    ...secretsIn(replayer),
    wording,
    unrecordedTurns: unrecordedTurns(base),
  });
}
