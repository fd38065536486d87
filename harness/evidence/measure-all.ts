import { invalidContract } from '../contract/load.js';
import { unknownNames } from '../contract/mistakes.js';
import { writtenWording } from '../contract/written-wording.js';
import { same } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import { CannotCheck } from '../model/error.js';
import type { Evidence } from '../model/evidence.js';
import type { CheckError, MutantResult } from '../model/report.js';
import type { Runner, Trace } from '../model/run.js';
import { toCheckError } from '../report/status.js';
import { blanketIn, findingsOf } from '../rules/index.js';
import type { AgentRunner } from '../run/index.js';
import { readText } from '../system/files.js';
import { describeFailure } from './failures.js';
import { scanOfProject } from './found.js';
import type { GatherOptions } from './index.js';
import { measure, type Gathered, type Measured, type Survey } from './measure.js';
import { scanWithStore } from './scan.js';
import { unmeasured } from './unmeasured.js';

/** Fixed, so that a check never passes one day and fails the next. */
const DEFAULT_SEED = 1;
const DEFAULT_RUNS = 250;

/** A runner that already has its first orders. */
type Started = AgentRunner & { described: ReturnType<AgentRunner['describe']>; recorded?: Promise<Trace[]> };

async function surveyOf(spec: Spec, runner: Started, cwd: string): Promise<Survey> {
  // A handler's module may hold neither its tool's definition nor the prompt.
  const scan = spec.agent.handlers
    ? scanOfProject(spec, cwd)
    : scanWithStore(spec, { cwd, entries: runner.files.filter((file) => /\.[cm]?[jt]sx?$/.test(file)) });
  // It is awaited only if the journeys run.
  scan.catch(() => {});
  const [agent, wording] = await Promise.all([runner.described, writtenWording(spec)]);
  const sources = runner.files.map(readText);
  if ('failure' in agent) {
    const { code, message } = describeFailure(spec, agent.failure, cwd, undefined, { sources });
    throw new CannotCheck(code, message);
  }
  const misnamed = unknownNames(spec, agent.tools);
  if (misnamed.length > 0) throw invalidContract(spec.file, misnamed);
  if (Object.keys(spec.journeys).length === 0) {
    throw new CannotCheck('nothing-checked', `${spec.file} has no journeys, so no tool was run. Add one.`);
  }
  return { cwd, spec, agent, scan, wording, sources };
}

/** The searches for unlisted conversations. */
function searchesOf({ explore = {} }: Spec, options: GatherOptions): { seed: number; runs: number }[] {
  const own = { seed: explore.seed ?? DEFAULT_SEED, runs: explore.runs ?? DEFAULT_RUNS };
  const asked = { seed: options.seed ?? own.seed, runs: options.runs ?? own.runs };
  return (options.addsSearch && !same(own, asked) ? [own, asked] : [asked]).filter(({ runs }) => runs > 0);
}

type Explored = Gathered & Pick<Measured, 'context'>;

async function measureAndExplore(
  survey: Survey,
  runner: Runner,
  options: GatherOptions,
  recorded?: Promise<Trace[]>,
): Promise<Explored | CheckError[]> {
  const searches = searchesOf(survey.spec, options);
  const varies = searches.length > 0 || Object.values(survey.spec.journeys).some(({ overlap }) => overlap);
  const [measured, { explore } = {}, { vary } = {}] = await Promise.all([
    measure(survey, runner, recorded),
    searches.length === 0 ? undefined : import('../explore/index.js'),
    varies ? import('../explore/variations/index.js') : undefined,
  ]);
  if (Array.isArray(measured)) return measured;
  const variations = vary?.({ ...measured, agent: survey.agent, sources: survey.sources }, searches.length > 0);
  // It runs beside the search, and is awaited after it.
  variations?.catch(() => {});
  let searched: Pick<Evidence, 'exploration' | 'explored' | 'secretsExplored'> = {};
  for (const { seed, runs } of searches) {
    const onPath = (count: number): void =>
      options.onProgress?.(`${survey.spec.id}: explored ${count} of ${runs} paths`);
    const found = await explore!({ ...measured, sources: survey.sources }, { seed, runs, onPath });
    if (!found) break;
    const { explored = [], secretsExplored = [] } = searched;
    searched = {
      exploration: found.exploration,
      explored: [...explored, ...found.explored],
      secretsExplored: [...secretsExplored, ...found.secretsExplored],
    };
  }
  return { ...measured, evidence: { ...(await measured.evidence), ...searched, variations: await variations } };
}

/** The same, with what each wording says in the conversations that no journey lists. */
async function measureWithVariants(
  survey: Survey,
  runner: Started,
  options: GatherOptions,
): Promise<Explored | CheckError[]> {
  const { spec, agent, wording } = survey;
  if (Object.keys(spec.wording).every((id) => Object.hasOwn(wording, id)))
    return measureAndExplore(survey, runner, options, runner.recorded);
  const [{ Variants }, { Spelling }] = await Promise.all([
    import('../wording/variants.js'),
    import('../wording/spelling.js'),
  ]);
  const variants = new Variants(spec, agent.tools);
  const measured = await measureAndExplore(survey, variants.listeningTo(runner), options, runner.recorded);
  if (Array.isArray(measured)) return measured;
  const { evidence, written, context } = measured;
  const spelling = new Spelling(context.known.texts);
  // Another search may miss a line that comes from a backend or a package, where the source cannot vouch for it.
  const isOwnSearch = options.addsSearch || same(searchesOf(spec, options), searchesOf(spec, { cwd: options.cwd }));
  return {
    ...measured,
    evidence: { ...evidence, variants: variants.beyond(written, evidence, spelling) },
    maySay: (template) => !isOwnSearch || spelling.hasTemplate(template),
  };
}

async function mutantsFor(
  survey: Survey,
  { context, written, evidence }: Explored,
  options: GatherOptions,
): Promise<MutantResult[]> {
  const { mutate } = await import('../mutate/index.js');
  const { id, file } = survey.spec;
  const mutants = await mutate(
    context,
    written,
    findingsOf(evidence),
    async (runner, explores) => {
      const measured = await measureAndExplore(survey, runner, {
        ...options,
        runs: explores ? options.runs : 0,
        onProgress: undefined,
      }).catch((error: unknown) => {
        if (error instanceof CannotCheck) return [toCheckError(error)];
        throw error;
      });
      return Array.isArray(measured)
        ? { findings: [], errors: measured }
        : { findings: findingsOf(measured.evidence), errors: [] };
    },
    (done, all) => options.onProgress?.(`${id}: tried ${done} of ${all} mutants`),
  );
  if (mutants.some(({ status }) => status === 'killed' || status === 'survived')) return mutants;
  throw new CannotCheck(
    'nothing-checked',
    `${file}: no fact reaches the desk on any journey, so there was nothing to break.`,
  );
}

/** Scans, runs, probes and explores an agent whose child has been started. */
export async function measureAll(
  spec: Spec,
  runner: Started,
  options: GatherOptions,
): Promise<Gathered | CheckError[]> {
  const survey = await surveyOf(spec, runner, options.cwd);
  const prepare = async (): Promise<void> => {
    await options.meanwhile?.();
    // The first search for a promise compiles the grammar.
    Object.values(survey.wording).forEach(blanketIn);
  };
  const [measured] = await Promise.all([measureWithVariants(survey, runner, options), prepare()]);
  if (Array.isArray(measured)) return measured;
  const gaps = unmeasured(measured);
  if (gaps.length > 0) return gaps;
  if (!options.mutates) return measured;
  return { ...measured, evidence: { ...measured.evidence, mutants: await mutantsFor(survey, measured, options) } };
}
