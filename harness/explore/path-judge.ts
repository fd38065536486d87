import type { PathEvidence } from '../model/evidence.js';
import { probe } from '../probe/index.js';
import { withoutIndexes } from '../probe/list-indexes.js';
import { Outcome } from '../probe/outcome.js';
import { probesOf, type Probes } from '../probe/probes.js';
import { Replayer, type ProbeContext } from '../probe/replayer.js';
import { ProbeCache } from './cache/index.js';
import { fairAccounts, fairVerdict, isCutShort } from './fairness.js';

/** Gives a generated path's evidence. Both of its methods call the probe that judges written journeys. */
export class PathJudge {
  /** The facts that a written journey reports on, or that some path accounted for. No path is blamed for one of them. */
  private readonly settled = new Set<string>();
  private readonly cache = new ProbeCache(this.settled);

  /** `paths` is the evidence of the `written` journeys, in their order. */
  constructor(
    private readonly context: ProbeContext,
    written: Outcome[],
    paths: readonly PathEvidence[],
  ) {
    for (const { fact } of paths.flatMap(({ accounts }) => accounts)) this.settled.add(withoutIndexes(fact));
    for (const [at, outcome] of written.entries()) this.cache.seed(new Replayer(context, outcome), paths[at]!);
  }

  /** The evidence, with results reused from like paths. It may name a suspect, but only `full` makes a finding. */
  async cached(outcome: Outcome): Promise<PathEvidence> {
    const replayer = new Replayer(this.context, outcome);
    let opened: Promise<Probes> | undefined;
    const probes = this.cache.probesFor(replayer, () => (opened ??= this.open(outcome).then(probesOf)));
    const path = await probe(replayer, '', probes);
    for (const { fact, fate } of path.accounts)
      if (fate !== 'unaccounted' && fate !== 'unknown') this.settled.add(withoutIndexes(fact));
    return this.fair(outcome, path);
  }

  /** The evidence that the path would give as a written journey. */
  async full(outcome: Outcome): Promise<PathEvidence> {
    return this.fair(outcome, await probe(await this.open(outcome), ''));
  }

  /** Only replays look at the screen, so a generated path's is not drawn until it is replayed. */
  private async open(outcome: Outcome): Promise<Replayer> {
    const { request, trace } = outcome;
    if (!trace.delivery || !this.context.spec.handoff.screen) return Replayer.open(this.context, outcome);
    const screen = await this.context.runner.render(trace.delivery.package);
    return Replayer.open(this.context, new Outcome(request, { ...trace, screen }));
  }

  private fair(outcome: Outcome, path: PathEvidence): PathEvidence {
    const isCut = isCutShort(outcome);
    return {
      ...path,
      verdicts: path.verdicts.map((verdict) => fairVerdict(verdict, this.context, outcome, isCut)),
      accounts: isCut ? [] : fairAccounts(path.accounts.filter(({ fact }) => !this.settled.has(withoutIndexes(fact)))),
    };
  }
}
