import type { Account, Credential, HiddenRefusal, PathEvidence, Verdict } from '../model/evidence.js';
import { accountFor } from './accounts.js';
import { probeCredentials } from './credentials.js';
import { unlessInvented, unlessReworded } from './receiver.js';
import { hiddenRefusals } from './refusal.js';
import type { Replayer } from './replayer.js';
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

export function probesOf(replayer: Replayer): Probes {
  return {
    async verdict(id) {
      const verdict = await judge(replayer, id, replayer.context.spec.questions[id]!);
      return unlessInvented(replayer, unlessReworded(replayer, verdict));
    },
    accounts: () => accountFor(replayer),
    secrets: (isAsItRan) => probeSecrets(replayer, isAsItRan),
    wording: () => templatesOf(replayer),
    credentials: () => probeCredentials(replayer),
    hiddenRefusals: () => hiddenRefusals(replayer),
    plantedField: (answering) => plantedField(replayer, answering),
  };
}
