import type { PathEvidence } from '../model/evidence.js';
import type { Exploration, QuestionStatus } from '../model/report.js';
import type { Outcome } from '../probe/outcome.js';
import { toolReturning } from '../value/results.js';
import { general } from './proofs.js';

const STATUSES: QuestionStatus[] = ['answered', 'open', 'lost', 'unknown'];

/** What the search reached, so that an empty one cannot look like a pass. */
export class Tally {
  readonly writes = new Map<string, { key: string; tool: string }>();
  private paths = 0;
  private readonly dropped: Record<string, number> = {};
  private readonly tools = new Set<string>();
  private readonly statuses = new Set<string>();

  /** The paths that were run to their end or dropped. */
  get count(): number {
    return Object.values(this.dropped).reduce((sum, amount) => sum + amount, this.paths);
  }

  drop(code: string): void {
    this.dropped[code] = (this.dropped[code] ?? 0) + 1;
  }

  add(outcome: Outcome, { verdicts }: PathEvidence): void {
    this.paths++;
    for (const step of outcome.request.steps) if ('tool' in step) this.tools.add(step.tool);
    for (const { id, status } of verdicts) this.statuses.add(`${status} ${id}`);
    const wrote = (key: string, tool: string): unknown => this.writes.set(`${tool} ${key}`, { key, tool });
    for (const { name, versions } of outcome.facts.values()) {
      if (toolReturning(name)) continue;
      for (const { origin } of versions) if (origin.kind === 'tool') wrote(general(name).split('.#')[0]!, origin.tool);
    }
    for (const [at, step] of outcome.request.steps.entries()) {
      for (const [key, value] of Object.entries(outcome.trace.steps[at]!.writes))
        if (value === null && 'tool' in step) wrote(key, step.tool);
    }
  }

  summary(seed: number, tools: string[], questions: string[]): Exploration {
    return {
      seed,
      paths: this.paths,
      dropped: this.count - this.paths,
      droppedBy: this.dropped,
      tools: tools.map((name) => ({ name, reached: this.tools.has(name) })),
      writes: [...this.writes.keys()].sort().map((key) => this.writes.get(key)!),
      questions: questions.map((id) => ({
        id,
        statuses: STATUSES.filter((status) => this.statuses.has(`${status} ${id}`)),
      })),
    };
  }
}
