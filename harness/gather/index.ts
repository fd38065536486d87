import { invalidContract } from '../contract/load.js';
import { unknownNames } from '../contract/mistakes.js';
import { writtenWording } from '../contract/written-wording.js';
import { runEntry, runnableFrameworks } from '../frameworks/run.js';
import type { Spec } from '../model/contract.js';
import { CannotCheck } from '../model/error.js';
import type { Evidence } from '../model/evidence.js';
import type { CheckError } from '../model/report.js';
import type { Fixture } from '../model/stored.js';
import { fixtureOf } from '../probe/fixture.js';
import { probe } from '../probe/index.js';
import { KnownValues } from '../probe/known-values.js';
import { Outcome } from '../probe/outcome.js';
import { secretValues } from '../probe/secrets.js';
import { startRunner, type AgentRunner } from '../run/index.js';
import { readText } from '../value/files.js';
import { createRedactor, type Redactor } from '../value/redact.js';
import { unique } from '../value/text.js';
import { closedGates, describeFailure, unmeasured } from './failures.js';
import { scanSource } from './source.js';

export interface Gathered {
  /** With no approval and no stale fixtures yet: those come from the store. */
  evidence: Evidence;
  fixtures: Map<string, Fixture>;
  redactor: Redactor;
}

function frameworkOf(spec: Spec): string {
  const { agent, receipts = [], handoff } = spec;
  const entry = runEntry(agent.framework);
  const refuse = (what: string): never => {
    throw new CannotCheck('unsupported', `${spec.file}: this version of deskcheck cannot check ${what}.`);
  };
  if (!entry) return refuse(`the framework ${agent.framework}. It runs ${runnableFrameworks.join(' and ')}`);
  if (receipts.length > 0) refuse('receipts');
  if (handoff.package && 'receiver' in handoff.package) refuse('a package at a receiving agent');
  if (agent.module === undefined)
    throw invalidContract(spec.file, ['agent.module: name the module that exports the tools']);
  return entry;
}

/** Runs each journey as it is written. Every gate is forced, so that a dead one does not hide what lies behind it. */
function record(spec: Spec, runner: AgentRunner): Promise<Outcome[]> {
  return Promise.all(
    Object.values(spec.journeys).map(async (script) => {
      const steps = script.steps.map((step) => ('tool' in step ? { ...step, force: true } : step));
      return new Outcome(script, await runner.run({ ...script, steps }));
    }),
  );
}

async function measure(spec: Spec, runner: AgentRunner, cwd: string): Promise<Gathered | CheckError[]> {
  const [agent, scan, written] = await Promise.all([
    runner.describe(),
    scanSource({ cwd, entries: runner.files }),
    writtenWording(spec),
  ]);
  if ('failure' in agent) return [describeFailure(spec, agent.failure, cwd)];
  const misnamed = unknownNames(spec, agent.tools);
  if (misnamed.length > 0) throw invalidContract(spec.file, misnamed);

  const journeys = Object.entries(spec.journeys);
  if (journeys.length === 0)
    throw new CannotCheck('nothing-checked', `${spec.file} has no journeys, so no tool was run. Add one.`);
  const outcomes = await record(spec, runner);
  const redactor = createRedactor(outcomes.flatMap((outcome) => secretValues(spec, outcome)));
  const failures = outcomes.flatMap(({ trace: { failure } }, at) =>
    failure ? [describeFailure(spec, { ...failure, message: redactor.text(failure.message) }, cwd, journeys[at])] : [],
  );
  if (failures.length > 0) return failures;

  const known = new KnownValues(spec, agent.tools, outcomes, runner.files.map(readText));
  const paths = await Promise.all(
    outcomes.map((outcome, at) => probe({ spec, runner, tools: agent.tools, known }, journeys[at]![0], outcome)),
  );
  for (const path of paths) path.wording = redactor.json(path.wording);
  const textsOf = (id: string): string[] => unique(written[id] ?? paths.flatMap((path) => path.wording[id] ?? []));
  const wording = Object.fromEntries(Object.keys(spec.wording).map((id) => [id, textsOf(id).map(redactor.text)]));
  const evidence: Evidence = { spec, scan, agent, paths, wording, approval: null, staleFixtures: [] };
  const errors = [...closedGates(evidence), ...unmeasured(evidence)];
  if (errors.length > 0) return errors;
  const fixtures = new Map(
    paths.map((path, at) => [path.journey, fixtureOf(spec, path.journey, outcomes[at]!, path, redactor)]),
  );
  return { evidence, fixtures, redactor };
}

/** Scans, runs and probes one contract's agent. Gives the reasons instead if that cannot be done. */
export async function gather(spec: Spec, cwd: string): Promise<Gathered | CheckError[]> {
  const runner = await startRunner(spec, frameworkOf(spec), cwd);
  try {
    return await measure(spec, runner, cwd);
  } finally {
    await runner.close();
  }
}
