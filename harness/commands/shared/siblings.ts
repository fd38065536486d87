import { resolve } from 'node:path';
import { loadContract } from '../../contract/load.js';
import { locateContracts } from '../../contract/locate.js';
import { gather } from '../../evidence/index.js';
import type { Gathered } from '../../evidence/measure.js';
import { completeContract } from '../../frameworks/index.js';
import { unique } from '../../json/lists.js';
import type { Spec } from '../../model/contract.js';
import type { Route } from '../../model/route.js';

const agentOf = ({ dir, agent }: Spec): string => resolve(dir, agent.root ?? agent.module ?? '.');

/** The contracts of one agent share its routes between them, so each is told which the others take. */
export class Siblings {
  private readonly specs = new Map<string, Promise<Spec>>();
  private readonly gathering = new Map<string, ReturnType<typeof gather>>();
  private readonly taken = new Map<string, Promise<Route[]>>();

  /** `files` are the contracts that the command was asked for, and `gatherOwn` is how it gathers one. */
  constructor(
    private readonly files: string[],
    private readonly cwd: string,
    private readonly gatherOwn: (spec: Spec) => ReturnType<typeof gather>,
  ) {}

  /** A contract's evidence, with the routes that others take if it leaves any. */
  async gather(file: string): ReturnType<typeof gather> {
    const gathered = await this.gatherOnce(file);
    if (Array.isArray(gathered) || gathered.evidence.scan.routes.length === 0) {
      // Evidence is large, and no other contract will need this.
      this.taken.set(file, Promise.resolve([]));
      this.gathering.delete(file);
      return gathered;
    }
    const { evidence } = gathered;
    const { untakenRoutes } = await import('../../rules/shared/route-results.js');
    if (evidence.paths.length === 0 || untakenRoutes(evidence).length === 0) return gathered;
    const takenElsewhere: Route[] = [];
    for (const other of await this.othersOf(file, gathered)) takenElsewhere.push(...(await this.takenBy(other)));
    return { ...gathered, evidence: { ...evidence, takenElsewhere } };
  }

  /** A contract that was not asked for counts only if it is simulated, since no code of the agent's then runs. */
  private async othersOf(file: string, { evidence: { spec, agent } }: Gathered): Promise<string[]> {
    const found = agent?.isSimulated ? await locateContracts([], spec.root).catch(() => undefined) : undefined;
    const others = unique([...this.files, ...(found?.files ?? [])]).filter((other) => other !== file);
    const specs = await Promise.all(others.map((other) => this.specOf(other).catch(() => undefined)));
    return others.filter(
      (_, at) => specs[at]?.agent.framework === spec.agent.framework && agentOf(specs[at]) === agentOf(spec),
    );
  }

  /** A contract that cannot be checked takes no route. */
  private takenBy(file: string): Promise<Route[]> {
    return once(this.taken, file, async () => {
      const gathered = await this.gatherOnce(file).catch(() => []);
      const { takenRoutes } = await import('../../rules/shared/route-results.js');
      return Array.isArray(gathered) ? [] : takenRoutes(gathered.evidence);
    });
  }

  private gatherOnce(file: string): ReturnType<typeof gather> {
    return once(this.gathering, file, async () => {
      const spec = await this.specOf(file);
      return this.files.includes(file) ? this.gatherOwn(spec) : gather(spec, { cwd: this.cwd, runs: 0 });
    });
  }

  private specOf(file: string): Promise<Spec> {
    return once(this.specs, file, () => loadContract(file, this.cwd, { complete: completeContract }));
  }
}

function once<T>(known: Map<string, T>, key: string, make: () => T): T {
  return known.get(key) ?? known.set(key, make()).get(key)!;
}
