import type { Account, Credential, HiddenRefusal, PathEvidence } from '../../model/evidence.js';
import { broughtIn } from '../../probe/accounts.js';
import type { Subject } from '../../probe/alter.js';
import { suspectsIn } from '../../probe/credentials.js';
import { withoutIndexes } from '../../probe/list-indexes.js';
import type { Probes } from '../../probe/probes.js';
import { deskEffects } from '../../probe/refusal.js';
import type { Replayer } from '../../probe/replayer.js';
import { quotedInWording } from '../../probe/wording.js';
import { accountKey, refusalKey, screenKey, wordingKey } from './keys.js';
import { SecretCache } from './secrets.js';
import { VerdictCache } from './verdicts.js';

/** Opens a path for replays. It costs a run of the agent, so it is called only on a miss. */
type Open = () => Promise<Probes>;

async function remember<T>(results: Map<string, T>, key: string, measure: () => Promise<T>): Promise<T> {
  if (!results.has(key)) results.set(key, await measure());
  return results.get(key) as T;
}

/**
 * The probe's results, kept for other paths. The cache decides nothing: whatever it gives, the probe gave for a path
 * with the same key.
 *
 * It is not exact. A result depends on replays, and a key can hold only what a path's first run shows. So the cache
 * assumes that when a handoff reads the same keys and gives the same output, it made that output in the same way. The
 * only exact key is the whole path, which would take a full probe, of tens of runs, for each one.
 */
export class ProbeCache {
  private readonly verdicts = new VerdictCache();
  private readonly secrets = new SecretCache();
  private readonly accounts = new Map<string, Account>();
  private readonly wordings = new Map<string, PathEvidence['wording']>();
  private readonly refusals = new Map<string, HiddenRefusal[]>();
  private readonly credentials = new Map<string, Credential[]>();
  private readonly plantedFields = new Map<string, string | undefined>();

  /** No account is wanted for a fact in `settled`, which names them without list indexes. */
  constructor(private readonly settled: ReadonlySet<string>) {}

  /** Keeps the results of a path that was probed in full. */
  seed(replayer: Replayer, path: PathEvidence): void {
    for (const verdict of path.verdicts) this.verdicts.set(replayer, verdict);
    this.secrets.seed(replayer, { ...path, leaks: [...path.leaks, ...path.exposures] });
    if (path.handoff) this.refusals.set(refusalKey(replayer), path.handoff.hidden);
  }

  probesFor(replayer: Replayer, open: Open): Probes {
    return {
      verdict: async (id) =>
        this.verdicts.get(replayer, id) ?? this.verdicts.set(replayer, await (await open()).verdict(id)),
      secrets: () => this.secrets.evidenceOn(replayer, async (isAsItRan) => (await open()).secrets(isAsItRan)),
      accounts: () => this.accountsOf(replayer, open),
      wording: async () => {
        const quoted = quotedInWording(replayer);
        if (quoted.length === 0) return replayer.base.trace.wording;
        return remember(this.wordings, wordingKey(replayer, quoted), async () => (await open()).wording());
      },
      credentials: async () => {
        const suspects = suspectsIn(replayer).map(({ fact, output, value }) => [fact, output, value]);
        if (suspects.length === 0) return [];
        return remember(this.credentials, JSON.stringify(suspects), async () => (await open()).credentials());
      },
      hiddenRefusals: async () =>
        deskEffects(replayer).length === 0
          ? []
          : remember(this.refusals, refusalKey(replayer), async () => (await open()).hiddenRefusals()),
      plantedField: (answering) =>
        remember(this.plantedFields, screenKey(replayer, answering), async () =>
          (await open()).plantedField(answering),
        ),
    };
  }

  private async accountsOf(replayer: Replayer, open: Open): Promise<Account[]> {
    const isWanted = ({ fact, version }: Subject): boolean =>
      typeof version.value !== 'boolean' && !this.settled.has(withoutIndexes(fact.name));
    const wanted = broughtIn(replayer.base).filter(isWanted);
    const keys = new Map(wanted.map((subject) => [subject.fact.name, accountKey(replayer, subject)]));
    const known = [...keys.values()].flatMap((key) => this.accounts.get(key) ?? []);
    if (known.length === keys.size) return known;
    const accounts = await (await open()).accounts();
    for (const account of accounts) if (keys.has(account.fact)) this.accounts.set(keys.get(account.fact)!, account);
    return accounts;
  }
}
