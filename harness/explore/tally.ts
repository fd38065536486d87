import type { Spec } from '../model/contract.js';
import type { PathEvidence } from '../model/evidence.js';
import type { Exploration, QuestionStatus } from '../model/report.js';
import type { Outcome } from '../probe/outcome.js';
import { secretValues } from '../probe/secrets.js';
import { leavesOf } from '../value/json.js';
import { createRedactor } from '../value/redact.js';
import { toolReturning } from '../value/results.js';
import { general } from './proofs.js';

const STATUSES: QuestionStatus[] = ['answered', 'open', 'lost', 'unknown'];

/** A path may fail before a secret reaches the key that names it, so every value that the contract gives is masked too. */
function redactedFailure(outcome: Outcome, spec: Spec): string {
  const scripts = Object.values(spec.journeys);
  const given = [
    ...[spec, ...scripts].flatMap(({ start, backend }) => [
      start,
      ...Object.values(backend).flatMap(({ json, text }) => [json, text]),
    ]),
    ...scripts.flatMap(({ steps }) =>
      steps.map((step) => ('tool' in step ? step.args : 'set' in step ? step.set : null)),
    ),
  ].flatMap((value) => leavesOf(value).flatMap((leaf) => leaf.value ?? []));
  const hidden = spec.secrets.length > 0 ? [...secretValues(spec, outcome), ...given] : [];
  return createRedactor(hidden).text(outcome.trace.failure!.message).split('\n')[0]!;
}

/** What the search reached, so that an empty one cannot look like a pass. */
export class Tally {
  readonly writes = new Map<string, { key: string; tool: string }>();
  private paths = 0;
  private readonly dropped: Record<string, number> = {};
  private readonly causes = new Map<string, NonNullable<Exploration['commonestDrop']>>();
  private readonly tools = new Set<string>();
  private readonly statuses = new Set<string>();

  /** The paths that were run to their end or dropped. */
  get count(): number {
    return Object.values(this.dropped).reduce((sum, amount) => sum + amount, this.paths);
  }

  drop(outcome: Outcome, spec: Spec): void {
    const { code, step = -1, at } = outcome.trace.failure!;
    this.dropped[code] = (this.dropped[code] ?? 0) + 1;
    const failed = outcome.request.steps[step];
    const tool = failed && 'tool' in failed ? failed.tool : undefined;
    // Messages quote generated arguments, so a cause is known by its place.
    const key = JSON.stringify([tool, code, at]);
    if (!this.causes.has(key)) this.causes.set(key, { tool, code, message: redactedFailure(outcome, spec), paths: 0 });
    this.causes.get(key)!.paths++;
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
        statuses: STATUSES.filter((status) => this.statuses.has(`${status} ${id}`)),
      })),
    };
  }
}
