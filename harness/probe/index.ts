import { isEmpty } from '../json/values.js';
import type { Leak, PathEvidence, Verdict } from '../model/evidence.js';
import { callsIn } from './calls.js';
import { guessedIn } from './guesses.js';
import { anonymityOf, handoffOf } from './handoff.js';
import { inventedIn } from './invented.js';
import { noticeRepeated, promisesMade } from './notices.js';
import type { Outcome } from './outcome.js';
import { exampleFor, probesOf, type Probes } from './probes.js';
import { probeReceiver } from './receiver.js';
import { probeRepeats } from './repeats.js';
import type { Replayer } from './replayer.js';
import { secretsIn, secretsOfOthers } from './secrets.js';
import { withoutSecrets } from './taint.js';

function unrecordedTurns({ request: { steps }, trace }: Outcome): number[] {
  const turns: boolean[] = [];
  for (const [at, step] of steps.slice(0, (trace.handoffStep ?? -1) + 1).entries()) {
    if ('customer' in step) turns.push(false);
    else if (turns.length > 0 && ('set' in step || !isEmpty(step.args) || !isEmpty(trace.steps[at]!.writes)))
      turns[turns.length - 1] = true;
  }
  return turns.flatMap((isRecorded, at) => (isRecorded ? [] : [at + 1]));
}

async function withInvented(replayer: Replayer, verdict: Verdict): Promise<Verdict> {
  const { id, status } = verdict;
  const invented =
    status === 'open' ? await inventedIn(replayer, id, () => exampleFor(replayer.context, id)) : undefined;
  return invented ? { ...verdict, invented } : verdict;
}

/** Replays one path with each fact and secret altered, and says what became of them. A cache may give its own `probes`. */
export async function probe(
  replayer: Replayer,
  journey: string,
  probes: Probes = probesOf(replayer),
): Promise<PathEvidence> {
  const { context, base } = replayer;
  const questions = base.delivered ? Object.keys(context.spec.questions) : [];
  // A generated path has no name.
  const isWritten = journey !== '';
  const [verdicts, accounts, secrets, credentials, wording, repeats] = await Promise.all([
    Promise.all(questions.map(async (id) => withInvented(replayer, await probes.verdict(id)))),
    base.delivered ? probes.accounts() : [],
    probes.secrets(),
    probes.credentials(),
    probes.wording(),
    isWritten ? probeRepeats(replayer) : undefined,
  ]);
  const reached = [...secrets.leaks, ...(isWritten ? secretsOfOthers(replayer) : [])];
  const isLeak = ({ to }: Leak): boolean => to === 'desk' || to === 'speech';
  return withoutSecrets({
    journey,
    steps: base.request.steps,
    ...callsIn(replayer),
    handoff: await handoffOf(replayer, probes, verdicts, isWritten),
    ...(isWritten && {
      receiver: await probeReceiver(replayer, verdicts),
      repeats,
      repeatedNotice: noticeRepeated(replayer),
      promises: promisesMade(replayer),
      anonymous: anonymityOf(replayer),
      guessed: guessedIn(replayer),
    }),
    verdicts,
    accounts,
    ...secrets,
    leaks: reached.filter(isLeak),
    exposures: reached.filter((leak) => !isLeak(leak)),
    credentials,
    ...secretsIn(replayer),
    wording,
    unrecordedTurns: unrecordedTurns(base),
  });
}
