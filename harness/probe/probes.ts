import type { Account, Credential, HiddenRefusal, PathEvidence, Verdict } from '../model/evidence.js';
import { accountFor } from './accounts.js';
import { probeCredentials } from './credentials.js';
import type { Example } from './invented.js';
import { withOpenEnd } from './open-ends.js';
import type { Outcome } from './outcome.js';
import { unlessInvented, unlessReworded } from './receiver.js';
import { hiddenRefusals } from './refusal.js';
import { Replayer, type ProbeContext } from './replayer.js';
import { plantedField } from './screen.js';
import { probeSecrets, type SecretEvidence } from './secrets.js';
import { judge } from './verdict.js';
import { templatesOf } from './wording.js';

/** The parts of a path's evidence that take replays. The rest is read from its first run. */
export interface Probes {
  verdict(id: string): Promise<Verdict>;
  accounts(): Promise<Account[]>;
  secrets(isAsItRan?: boolean): Promise<SecretEvidence>;
  wording(): Promise<PathEvidence['wording']>;
  credentials(): Promise<Credential[]>;
  hiddenRefusals(): Promise<HiddenRefusal[]>;
  /** `answering` names the fields that answer a question. */
  plantedField(answering: string[]): Promise<string | undefined>;
}

/** An open question is compared with a written journey that answers it, so those verdicts are kept. */
const ofWritten = new WeakMap<Outcome, Map<string, Promise<Verdict>>>();

function verdictOn(replayer: Replayer, id: string): Promise<Verdict> {
  const { base, context } = replayer;
  const verdicts = ofWritten.get(base) ?? new Map<string, Promise<Verdict>>();
  if (context.written.includes(base)) ofWritten.set(base, verdicts);
  const measure = async (): Promise<Verdict> => {
    const verdict = await judge(replayer, id, context.spec.questions[id]!);
    return withOpenEnd(replayer, await unlessInvented(replayer, unlessReworded(replayer, verdict)));
  };
  return verdicts.get(id) ?? verdicts.set(id, measure()).get(id)!;
}

/** The first written journey that answers a question with a single value. */
export async function exampleFor(context: ProbeContext, id: string): Promise<Example | undefined> {
  const { fact } = context.spec.questions[id]!;
  for (const outcome of context.written.filter((each) => each.delivered && each.heldValue(fact) !== undefined)) {
    const verdict = await (ofWritten.get(outcome)?.get(id) ?? verdictOn(await Replayer.open(context, outcome), id));
    if (verdict.status === 'answered') return { outcome, verdict };
  }
  return undefined;
}

export function probesOf(replayer: Replayer): Probes {
  return {
    verdict: (id) => verdictOn(replayer, id),
    accounts: () => accountFor(replayer),
    secrets: (isAsItRan) => probeSecrets(replayer, isAsItRan),
    wording: () => templatesOf(replayer),
    credentials: () => probeCredentials(replayer),
    hiddenRefusals: () => hiddenRefusals(replayer),
    plantedField: (answering) => plantedField(replayer, answering),
  };
}
