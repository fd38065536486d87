import type { PathEvidence } from '../model/evidence.js';
import type { Exploration, QuestionStatus } from '../model/report.js';
import { toolReturning } from '../notation/results.js';
import { withoutIndexes } from '../probe/list-indexes.js';
import type { Outcome } from '../probe/outcome.js';

const STATUSES: QuestionStatus[] = ['answered', 'open', 'lost', 'unknown', 'not-applicable'];

/** What the search reached. It is reported, so that a search that reached nothing cannot look like a pass. */
export class Coverage {
  readonly writes = new Map<string, { key: string; tool: string }>();
  readonly secrets = new Set<string>();
  private paths = 0;
  private readonly dropped: Record<string, number> = {};
  private readonly causes = new Map<string, NonNullable<Exploration['commonestDrop']>>();
  private readonly tools = new Set<string>();
  private readonly statuses = new Set<string>();

  /** `quote` gives a run's failure as a report may show it. */
  constructor(private readonly quote: (failed: Outcome) => string) {}

  /** The paths that were run to their end or dropped. */
  get count(): number {
    return Object.values(this.dropped).reduce((sum, amount) => sum + amount, this.paths);
  }

  drop(outcome: Outcome): void {
    const { code, step = -1, at } = outcome.trace.failure!;
    this.dropped[code] = (this.dropped[code] ?? 0) + 1;
    const failed = outcome.request.steps[step];
    const tool = failed && 'tool' in failed ? failed.tool : undefined;
    // Messages quote generated arguments, so a cause is known by its place.
    const key = JSON.stringify([tool, code, at]);
    if (!this.causes.has(key)) this.causes.set(key, { tool, code, message: this.quote(outcome), paths: 0 });
    this.causes.get(key)!.paths++;
  }

  add(outcome: Outcome, { verdicts, secretsSeen }: PathEvidence): void {
    this.paths++;
    for (const secret of outcome.delivered ? secretsSeen : []) this.secrets.add(secret);
    for (const step of outcome.request.steps) if ('tool' in step) this.tools.add(step.tool);
    for (const { id, status } of verdicts) this.statuses.add(`${status} ${id}`);
    const wrote = (key: string, tool: string): unknown => this.writes.set(`${tool} ${key}`, { key, tool });
    for (const { name, versions } of outcome.facts.values()) {
      if (toolReturning(name)) continue;
      for (const { origin } of versions)
        if (origin.kind === 'tool') wrote(withoutIndexes(name).split('.#')[0]!, origin.tool);
    }
    for (const [at, step] of outcome.request.steps.entries()) {
      for (const [key, value] of Object.entries(outcome.trace.steps[at]!.writes))
        if (value === null && 'tool' in step) wrote(key, step.tool);
    }
  }

  /** A loss counts only if it is on one of the `proved` paths, since a full probe clears some that a search suspects. */
  summary(seed: number, tools: string[], questions: string[], proved: PathEvidence[]): Exploration {
    const lost = proved.flatMap(({ verdicts }) => verdicts.flatMap(({ id, status }) => (status === 'lost' ? id : [])));
    const wasSeen = (id: string, status: QuestionStatus): boolean =>
      this.statuses.has(`${status} ${id}`) && (status !== 'lost' || lost.includes(id));
    const [commonestDrop] = [...this.causes.values()].sort((a, b) => b.paths - a.paths);
    return {
      seed,
      paths: this.paths,
      dropped: this.count - this.paths,
      droppedBy: this.dropped,
      ...(commonestDrop && { commonestDrop }),
      tools: tools.map((name) => ({ name, reached: this.tools.has(name) })),
      writes: [...this.writes.keys()].sort().map((key) => this.writes.get(key)!),
      questions: questions.map((id) => ({
        id,
        statuses: STATUSES.filter((status) => wasSeen(id, status)),
      })),
    };
  }
}
