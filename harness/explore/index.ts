import type { Redactor } from '../match/redact.js';
import type { Script } from '../model/contract.js';
import { CannotCheck } from '../model/error.js';
import type { Evidence, ExploredPath, PathEvidence } from '../model/evidence.js';
import type { Outcome } from '../probe/outcome.js';
import { quotedFailure } from '../probe/quoted-failure.js';
import type { ProbeContext } from '../probe/replayer.js';
import { redactorFor, withoutSecretsQuoted } from '../probe/secret-values.js';
import { Coverage } from './coverage.js';
import { awkwardPaths, basesOf, firstCalls, nearPaths } from './near-paths.js';
import { PathJudge } from './path-judge.js';
import { PathRunner } from './path-runner.js';
import { randomPaths } from './random-paths.js';
import { ReturnedValues } from './returned-values.js';
import { Search } from './search.js';
import { shrink } from './shrink.js';
import { distinct, catalogOf, type StepCatalog } from './step-catalog.js';
import { isSecretTo, replayOf, storyOf, withSecretsMasked } from './story.js';
import type { Suspects } from './suspects.js';

/** How deep a chain of "list, then pick from the list" is followed. */
const DISCOVERY_ROUNDS = 3;
/** The share of the runs that may go to listed paths. The rest are random. */
const NEAR_SHARE = 0.7;
/** A small agent has few distinct paths, so the search gives up after drawing this many for each run. */
const DRAWS_A_RUN = 3;

export interface Plan {
  seed: number;
  runs: number;
  onPath(count: number): void;
}

interface ExploreInput {
  context: ProbeContext;
  evidence: Promise<Evidence>;
  paths: PathEvidence[];
  /** The written journeys, in the order of `paths`. */
  written: Outcome[];
  redactor: Redactor;
  /** The text of the agent's own modules. */
  sources: string[];
}

/** The shortest path for each suspected fault, where a full probe agrees. Only such a path can be pasted and fail. */
async function confirm(
  { context, written, paths, redactor }: ExploreInput,
  suspects: Suspects,
  pathRunner: PathRunner,
  judge: PathJudge,
  catalog: StepCatalog,
): Promise<ExploredPath[]> {
  const { spec } = context;
  const settings = distinct([spec, ...Object.values(spec.journeys)].map(({ start, backend }) => ({ start, backend })));
  const isSecret = isSecretTo(spec, redactor);
  const confirmed = new Map<string, ExploredPath>();
  const evidenceOf = async (outcome: Outcome): Promise<ExploredPath> => {
    const known = confirmed.get(JSON.stringify(outcome.request));
    if (known) return known;
    const path = await judge.full(outcome);
    const own = redactorFor(spec, [...written, outcome], [...paths, path]);
    const replay = replayOf(spec, outcome.request, isSecretTo(spec, redactorFor(spec, written, [...paths, path])));
    return {
      ...path,
      verdicts: path.verdicts.map((verdict) => withoutSecretsQuoted(verdict, own)),
      wording: own.json(path.wording),
      replay,
      story: storyOf(replay),
    };
  };
  for (const [fault, outcomes] of suspects.byFault) {
    const hasFault = async (outcome: Outcome): Promise<boolean> =>
      !outcome.trace.failure && suspects.newFaults(await judge.cached(outcome)).includes(fault);
    const fails = async (path: Script): Promise<Outcome | undefined> => {
      const outcome = await pathRunner.run(pathRunner.trimmed(path));
      return (await hasFault(outcome)) ? outcome : undefined;
    };
    let unrepeated: Outcome | undefined;
    for (const suspect of outcomes) {
      // A later path may have accounted for what this one seemed to lack.
      if (!(await hasFault(suspect))) continue;
      if (!(await hasFault(await pathRunner.run(suspect.request)))) {
        unrepeated ??= suspect;
        continue;
      }
      const shortest = await shrink(suspect, fails, settings, catalog, (step) => withSecretsMasked(spec, step));
      const [outcome, path] = [shortest, await evidenceOf(shortest)];
      const stands = suspects.newFaults(path).includes(fault)
        ? { outcome, path }
        : { outcome: suspect, path: await evidenceOf(suspect) };
      if (!suspects.newFaults(stands.path).includes(fault)) continue;
      confirmed.set(JSON.stringify(stands.outcome.request), stands.path);
      unrepeated = undefined;
      break;
    }
    if (!unrepeated) continue;
    const replay = JSON.stringify(replayOf(spec, unrepeated.request, isSecret));
    throw new CannotCheck(
      'not-repeatable',
      `${spec.file}: a generated conversation showed ${fault.trim()}, and did not when it was run again: ${replay}\n` +
        'Something outlasts a run, such as the state of an installed package or of an allowed server. Swap it in `mocks`.',
    );
  }
  return [...confirmed.values()].sort((a, b) => a.steps.length - b.steps.length);
}

/** Looks for a fault on the paths that no journey lists. Gives nothing if no journey hands off. */
export async function explore(
  input: ExploreInput,
  { seed, runs, onPath }: Plan,
): Promise<Required<Pick<Evidence, 'explored' | 'exploration' | 'secretsExplored'>> | undefined> {
  const { context, evidence, paths, written, redactor } = input;
  const bases = basesOf(context.spec);
  if (bases.length === 0) return undefined;
  const pathRunner = new PathRunner(
    context.runner,
    paths.flatMap(({ closed }) => closed.map(({ tool }) => tool)),
  );
  const judge = new PathJudge(context, written, paths);
  const coverage = new Coverage((failed) => {
    const observed = { outcomes: [...written, failed], sources: input.sources };
    return quotedFailure(context.spec, failed.trace.failure!, observed).split('\n')[0]!;
  });
  const search = new Search(evidence, pathRunner, judge, coverage, onPath);
  const returned = new ReturnedValues();
  let catalog = catalogOf({ context, returned, redactor });
  /** Takes paths, and says whether their results gave any new value for an argument. */
  const discover = async (some: Iterable<Script>): Promise<boolean> => {
    const before = returned.count;
    await search.take(some, runs * NEAR_SHARE, returned);
    if (returned.count > before) catalog = catalogOf({ context, returned, redactor });
    return returned.count > before;
  };
  await search.take([{ start: bases[0]!.start, backend: bases[0]!.backend, steps: [bases[0]!.handoff] }], runs);
  for (let round = 0; round < DISCOVERY_ROUNDS; round++) if (!(await discover(firstCalls(bases, catalog)))) break;
  await search.take(awkwardPaths(bases, context), runs * NEAR_SHARE);
  await discover(nearPaths(bases, catalog));
  await search.take(randomPaths(bases, catalog, seed, runs * DRAWS_A_RUN), runs);
  const explored = (await confirm(input, await search.suspects(), pathRunner, judge, catalog)).map((path, at) => ({
    ...path,
    journey: `explored ${seed} ${runs} ${at}`,
  }));
  const exploration = coverage.summary(
    seed,
    context.tools.map(({ name }) => name),
    Object.keys(context.spec.questions),
    [...paths, ...explored],
  );
  return { exploration, explored, secretsExplored: [...coverage.secrets] };
}
