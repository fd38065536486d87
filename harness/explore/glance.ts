import { unique } from '../json/lists.js';
import type { CallStep } from '../model/contract.js';
import type { Account, PathEvidence } from '../model/evidence.js';
import { accountFor } from '../probe/accounts.js';
import { probe } from '../probe/index.js';
import { Lab, type Bench } from '../probe/lab.js';
import { Outcome } from '../probe/outcome.js';
import { hidesRefusal } from '../probe/refusal.js';
import { probeSecrets } from '../probe/secrets.js';
import { judge } from '../probe/verdict.js';
import { fairAccounts, fairVerdict, isCutShort } from './fairness.js';
import { withoutIndexes } from '../probe/list-indexes.js';
import { Proof } from './proofs.js';
import { SecretWatch } from './secret-watch.js';

/** How many paths are probed for a fact that is not yet known to be accounted for. */
const ACCOUNT_TRIES = 3;

/** Judges generated paths from what is already proved, and probes only what is new. */
export class Glance {
  /** The facts that a written journey speaks for, or that some path accounted for. */
  readonly settled = new Set<string>();
  private readonly proofs: Proof[];
  private readonly secrets: SecretWatch;
  private readonly tries = new Map<string, string[]>();
  private readonly unaccounted = new Map<string, Account>();
  private readonly refusals = new Map<string, boolean>();

  private constructor(
    private readonly bench: Bench,
    private readonly written: Outcome[],
    paths: PathEvidence[],
    sources: string[],
  ) {
    this.proofs = Object.entries(bench.spec.questions).map(([id, question]) => new Proof(id, question, paths));
    this.secrets = new SecretWatch(bench.spec, sources);
    for (const { fact } of paths.flatMap(({ accounts }) => accounts)) this.settled.add(withoutIndexes(fact));
  }

  static async from(bench: Bench, written: Outcome[], paths: PathEvidence[], sources: string[]): Promise<Glance> {
    const glance = new Glance(bench, written, paths, sources);
    for (const [at, outcome] of written.entries()) await glance.secrets.evidenceOn(outcome, () => paths[at]!);
    return glance;
  }

  /** Enough evidence to see whether a path has a fault. */
  async quick(outcome: Outcome): Promise<PathEvidence> {
    let opened: Promise<Lab> | undefined;
    const lab = (): Promise<Lab> => (opened ??= this.withScreen(outcome).then((whole) => Lab.open(this.bench, whole)));
    const { trace, request, delivered } = outcome;
    const { result = null, spoken } = trace.steps.at(-1)!;
    const { package: sent = null, bytes = 0, refused = false } = trace.delivery ?? {};
    const verdicts = [];
    for (const proof of delivered ? this.proofs : []) {
      verdicts.push(await proof.verdictOn(outcome, async () => judge(await lab(), proof.id, proof.question)));
    }
    const told = refused ? JSON.stringify([result, spoken]) : undefined;
    if (told && !this.refusals.has(told)) this.refusals.set(told, await hidesRefusal(await lab()));
    const { tool } = request.steps.at(-1) as CallStep;
    return this.fair(outcome, {
      ...{
        journey: '',
        steps: request.steps,
        writes: [],
        reads: [],
        closed: [],
        unrecordedTurns: [],
        wording: trace.wording,
      },
      handoff: {
        tool,
        delivered,
        package: sent,
        bytes,
        result,
        spoken,
        reads: [],
        refused,
        admitsFailure: true,
        hidesRefusal: this.refusals.get(told!) ?? false,
      },
      verdicts,
      accounts: delivered ? await this.accounts(outcome, lab) : [],
      ...(await this.secrets.evidenceOn(outcome, async () => probeSecrets(await lab(), true))),
    });
  }

  /** The evidence that the path would give as a written journey. */
  async full(outcome: Outcome): Promise<PathEvidence> {
    return this.fair(outcome, await probe(await Lab.open(this.bench, await this.withScreen(outcome)), ''));
  }

  /** Only a probe looks at the screen, so a generated path is run without it. */
  private async withScreen(outcome: Outcome): Promise<Outcome> {
    const { request, trace } = outcome;
    if (!trace.delivery || !this.bench.spec.handoff.screen) return outcome;
    return new Outcome(request, { ...trace, screen: await this.bench.runner.render(trace.delivery.package) });
  }

  private fair(outcome: Outcome, path: PathEvidence): PathEvidence {
    return {
      ...path,
      // Sending nothing is a fault only where a written journey expects a package.
      handoff: path.handoff && { ...path.handoff, admitsFailure: true },
      verdicts: path.verdicts.map((verdict) => fairVerdict(verdict, this.bench.spec, outcome, this.written)),
      accounts: isCutShort(outcome)
        ? []
        : fairAccounts(path.accounts.filter(({ fact }) => !this.settled.has(withoutIndexes(fact)))),
    };
  }

  private async accounts(outcome: Outcome, lab: () => Promise<Lab>): Promise<Account[]> {
    const last = outcome.request.steps.length - 1;
    const fresh = [...outcome.facts.values()].filter(({ name, tool, held: [version] }) => {
      const isBrought = version && version.origin.kind !== 'start' && (tool || version.steps[0]! < last);
      return isBrought && typeof version.value !== 'boolean' && !this.settled.has(withoutIndexes(name));
    });
    const names = fresh.map(({ name }) => withoutIndexes(name));
    // A value that the package holds is worth another look, however often the fact was left out before.
    const sent = [...outcome.fields.values()].join('\n');
    // Otherwise, a handoff that reads and fills the same things as on an earlier try will leave it out again.
    const shape = JSON.stringify([
      unique([...outcome.fields.keys()].map(withoutIndexes)),
      outcome.trace.steps[last]!.reads,
    ]);
    const spent = fresh.filter(({ name, held }) => {
      const tried = this.tries.get(withoutIndexes(name)) ?? [];
      if (sent.includes(String(held[0]!.value))) return tried.length >= ACCOUNT_TRIES * 4;
      return tried.length >= ACCOUNT_TRIES || (tried.includes(shape) && this.unaccounted.has(withoutIndexes(name)));
    });
    if (spent.length < fresh.length) {
      for (const name of new Set(names)) this.tries.set(name, [...(this.tries.get(name) ?? []), shape]);
      const spared = new Set(spent.map(({ name }) => name));
      for (const account of await accountFor(await lab(), ({ name }) => spared.has(name))) {
        if (account.fate === 'unaccounted') this.unaccounted.set(withoutIndexes(account.fact), account);
        else if (account.fate !== 'unknown') this.settled.add(withoutIndexes(account.fact));
      }
    }
    return names.flatMap((name) => this.unaccounted.get(name) ?? []);
  }
}
