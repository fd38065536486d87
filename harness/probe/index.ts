import { readsAsFailure } from '../guess/outcome.js';
import { isEmpty } from '../json/values.js';
import type { CallStep } from '../model/contract.js';
import type { HandoffEvidence, PathEvidence, Verdict } from '../model/evidence.js';
import { callsIn } from './calls.js';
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
  return withoutSecrets({
    journey,
    steps: base.request.steps,
    ...callsIn(replayer),
    handoff: await handoffOf(replayer, probes, verdicts),
    // A generated path has no name, and the rules for history do not see it.
    receiver: journey === '' ? undefined : await probeReceiver(replayer, verdicts),
    verdicts,
    accounts,
    ...secrets,
    ...secretsIn(replayer),
    wording,
    unrecordedTurns: unrecordedTurns(base),
  });
}
