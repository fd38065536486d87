import { unique } from '../json/lists.js';
import { isUnder } from '../json/path.js';
import { isObject, ownValue } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import type { Gap } from '../model/database.js';
import type { Json, Scalar } from '../model/json.js';
import type { Runner, RunRequest, ToolInfo } from '../model/run.js';
import { withSeeds } from '../notation/rows.js';
import { mannerOf, refusedWrites } from '../notation/steps.js';
import { altered, type Subject } from './alter.js';
import type { Version } from './facts.js';
import type { KnownValues } from './known-values.js';
import { otherValue } from './other-value.js';
import { Outcome } from './outcome.js';

/** The contract and the agent, which the probes of all paths share. */
export interface ProbeContext {
  spec: Spec;
  runner: Runner;
  tools: ToolInfo[];
  known: KnownValues;
  /** The runs of the written journeys, which show how the agent behaves when all goes well. */
  written: Outcome[];
}

/** A field that differs between two packages. */
export interface Move {
  field: string;
  before: Scalar | undefined;
  after: Scalar | undefined;
}

export function movesBetween(before: Map<string, Scalar>, after: Map<string, Scalar>): Move[] {
  return unique([...before.keys(), ...after.keys()])
    .map((field) => ({ field, before: before.get(field), after: after.get(field) }))
    .filter((move) => move.before !== move.after);
}

function isFreeText(schema: Json | undefined): boolean {
  if (!isObject(schema)) return true;
  if (Array.isArray(schema.anyOf)) return schema.anyOf.some(isFreeText);
  const types = [schema.type ?? 'string'].flat();
  return types.includes('string') && ['enum', 'const', 'pattern', 'format'].every((limit) => !(limit in schema));
}

/** One path and its replays. The same replay is never run twice. */
export class Replayer {
  /** The path as a replay takes it: no `expect`, and only the gates that had to be forced are forced. */
  readonly request: RunRequest;
  /** The same path run again, unaltered. A field that differs here, such as a timestamp, proves nothing in a replay. */
  control: Outcome;
  private readonly replays = new Map<string, Promise<Outcome>>();
  private readonly alterations = new Map<Version, Map<Scalar, Promise<Outcome | undefined>>>();
  private readonly others = new Map<Version, Scalar[]>();
  private readonly moved = new WeakMap<Outcome, Move[]>();
  private noise = new Set<string>();
  private lent: RunRequest['borrow'];
  private textPaths: string[][] | undefined;
  /** Every version of every fact. */
  readonly subjects: Subject[] = [];
  /** Those of them that are a tool's arguments. */
  readonly arguments: Subject[];

  /** Makes no control run, so it takes every field for steady. To judge by replays, use `open`. */
  constructor(
    readonly context: ProbeContext,
    readonly base: Outcome,
  ) {
    const steps = base.request.steps.map((step, at) =>
      'tool' in step
        ? { tool: step.tool, args: step.args, ...mannerOf(step), force: base.trace.steps[at]?.closed && true }
        : step,
    );
    this.request = { ...base.request, steps };
    this.control = base;
    for (const fact of base.facts.values()) for (const version of fact.versions) this.subjects.push({ fact, version });
    this.arguments = this.subjects.filter(({ fact }) => fact.tool);
  }

  static async open(context: ProbeContext, base: Outcome): Promise<Replayer> {
    const replayer = new Replayer(context, base);
    await replayer.runControl();
    return replayer;
  }

  /** The same for one of its replays. */
  of(replay: Outcome): Replayer {
    return new Replayer(this.context, replay);
  }

  async runControl(): Promise<void> {
    this.control = await this.run(this.request);
    this.noise = new Set(movesBetween(this.base.fields, this.control.fields).map((move) => move.field));
  }

  run(request: RunRequest): Promise<Outcome> {
    const key = JSON.stringify(request);
    if (!this.replays.has(key)) {
      const trace = this.context.runner.run({
        ...request,
        borrow: (this.lent ??= this.base.requests.map(({ target, entry, reply }) => ({ target, entry, reply }))),
      });
      this.replays.set(
        key,
        trace.then((answer) => new Outcome(request, answer)),
      );
    }
    return this.replays.get(key)!;
  }

  /** The replay, if it counts: it throws nothing, is refused no further write, and sends a package if the first run did. */
  async replay(request: RunRequest): Promise<Outcome | undefined> {
    const outcome = await this.run(request);
    if (refusedWrites(outcome.trace) > refusedWrites(this.base.trace)) return undefined;
    return !outcome.trace.failure && (outcome.trace.delivery || !this.base.trace.delivery) ? outcome : undefined;
  }

  alter(subject: Subject, to: Scalar): Promise<Outcome | undefined> {
    const tried = this.alterations.get(subject.version) ?? new Map<Scalar, Promise<Outcome | undefined>>();
    this.alterations.set(subject.version, tried);
    if (!tried.has(to)) tried.set(to, this.replayWithParents(altered(this.request, subject, to)));
    return tried.get(to)!;
  }

  /** An altered id has no row for a foreign key to refer to, though any real one would. */
  private async replayWithParents(request: RunRequest): Promise<Outcome | undefined> {
    const replay = await this.replay(request);
    if (replay) return replay;
    const parentsOf = ({ trace }: Outcome): Gap['seeds'] =>
      (trace.databases?.gaps ?? []).flatMap(({ kind, seeds }) => (kind === 'failure' ? seeds : []));
    const parents = parentsOf(this.base).length === 0 ? parentsOf(await this.run(request)) : [];
    return parents.length > 0 ? this.replay(withSeeds(this.context.spec, request, parents)) : undefined;
  }

  /** Values to put in a subject's place: real ones first, then made-up ones. */
  candidates({ fact, version }: Subject): Scalar[] {
    const { value } = version;
    if (!this.others.has(version)) {
      const madeUp = (['all', 'digits', 'last'] as const).map((reach) => otherValue(value, reach));
      // A number at the top of its range can only go down.
      const lower = typeof value === 'number' && value >= 2 ? [value - 1] : [];
      const all = unique([...this.context.known.othersFor(fact, value), ...madeUp, ...lower]);
      this.others.set(
        version,
        all.filter((other) => other !== value),
      );
    }
    return this.others.get(version)!;
  }

  /** The fields under `scope` that a replay moved. */
  moves(replay: Outcome, scope = ''): Move[] {
    if (!this.moved.has(replay)) this.moved.set(replay, movesBetween(this.base.fields, replay.fields));
    return this.moved.get(replay)!.filter((move) => isUnder(move.field, scope));
  }

  /** As `moves`, without the fields that also differ in the control run. */
  steadyMoves(replay: Outcome, scope = ''): Move[] {
    return this.moves(replay, scope).filter((move) => !this.noise.has(move.field));
  }

  /** The handoff tool's arguments in which the model may write anything, given in this journey or not. */
  get freeTextPaths(): string[][] {
    return (this.textPaths ??= this.findFreeText());
  }

  private findFreeText(): string[][] {
    const step = this.request.steps[this.base.trace.handoffStep ?? -1];
    if (!step || !('tool' in step)) return [];
    const { properties } = this.context.tools.find((tool) => tool.name === step.tool)?.schema ?? {};
    const walk = (value: Json | undefined, schema: Json | undefined, path: string[]): string[][] => {
      const { properties: named, items } = isObject(schema) ? schema : {};
      if (typeof value === 'object' && value !== null) {
        const names = unique([...Object.keys(value), ...Object.keys(named ?? {})]);
        return names.flatMap((name) =>
          walk(ownValue(Object(value), name), items ?? ownValue(Object(named), name), [...path, name]),
        );
      }
      const isText = typeof value === 'string' || (isObject(schema) && (value ?? null) === null);
      return isText && isFreeText(schema) ? [path] : [];
    };
    const args = this.base.trace.steps[this.base.trace.handoffStep!]!.args ?? step.args;
    return walk(args ?? {}, { properties: properties ?? {} }, []);
  }

  get freeText(): Subject[] {
    const paths = this.freeTextPaths.map((path) => path.join('.'));
    if (paths.length === 0) return [];
    return this.arguments.filter(
      ({ fact, version }) =>
        version.steps.includes(this.base.trace.handoffStep!) && paths.includes(fact.path.join('.')),
    );
  }
}
