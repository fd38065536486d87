import { unique } from '../json/lists.js';
import type { Redactor } from '../match/redact.js';
import type { Spec } from '../model/contract.js';
import type { Evidence, PathEvidence, Said } from '../model/evidence.js';
import type { CheckError, ToolsLeftOut, UntestedSdk } from '../model/report.js';
import type { AgentInfo, Runner } from '../model/run.js';
import type { Scan } from '../model/scan.js';
import { probe } from '../probe/index.js';
import { KnownValues } from '../probe/known-values.js';
import { Outcome } from '../probe/outcome.js';
import { probeReceipts, receiptWording, withoutSecretsSaid } from '../probe/receipts.js';
import { Replayer, type ProbeContext } from '../probe/replayer.js';
import { redactorFor, withoutSecretsQuoted } from '../probe/secret-values.js';
import { unlistedReceipts } from '../probe/unlisted-receipts.js';
import { closedGates, describeFailure } from './failures.js';
import { unreadStore } from './readers.js';
import { receiptMistakes } from './receipt-mistakes.js';
import { record } from './record.js';
import { unreachedSteps, unregisteredTools } from './registration.js';
import { screenMistakes } from './screen-mistakes.js';
import { uninterrupted } from './uninterrupted.js';
import { unmeasuredHandoff } from './unmeasured.js';

/** What is known of an agent before a journey is run. It holds for its mutants too. */
export interface Survey {
  cwd: string;
  spec: Spec;
  agent: AgentInfo;
  scan: Promise<Scan>;
  /** The text of the agent's own modules. */
  sources: string[];
  /** The wording that needs no run. */
  wording: Record<string, string[]>;
}

/** What a command is given. */
export interface Gathered {
  evidence: Evidence;
  /** The written journeys, in the order of `evidence.paths`. */
  written: Outcome[];
  redactor: Redactor;
  untested?: UntestedSdk[];
  toolsLeftOut?: ToolsLeftOut;
  /** Whether a variant that was not heard this time may still be said. */
  maySay?(template: string): boolean;
}

/** What the written journeys showed. The evidence also has the scan, which may still be being made. */
export interface Measured extends Omit<Gathered, 'evidence'> {
  context: ProbeContext;
  paths: PathEvidence[];
  evidence: Promise<Evidence>;
}

/** Runs and probes the written journeys. Gives the reasons instead if that cannot be done. */
export async function measure(
  survey: Survey,
  given: Runner,
  recorded = record(survey.spec, given),
): Promise<Measured | CheckError[]> {
  const { cwd, spec, agent } = survey;
  const journeys = Object.entries(spec.journeys);
  const written = (await recorded).map((trace, at) => new Outcome(journeys[at]![1], trace));
  const runner = uninterrupted(given, spec);
  const observed = { outcomes: written, sources: survey.sources };
  const unreached = await unreachedSteps(spec, runner, observed);
  if (unreached.length > 0) return unreached;
  const failures = written.flatMap(({ trace: { failure } }, at) =>
    failure ? [describeFailure(spec, failure, cwd, journeys[at], observed)] : [],
  );
  if (failures.length > 0) return failures;
  const mistakes = [...receiptMistakes(spec, agent, written), ...screenMistakes(spec, written)];
  if (mistakes.length > 0) return mistakes;

  const context: ProbeContext = {
    spec,
    runner,
    tools: agent.tools,
    known: new KnownValues(spec, agent.tools, written, survey.sources),
    written,
  };
  const probed = await Promise.all(
    written.map(async (outcome, at) => {
      const replayer = await Replayer.open(context, outcome);
      return Promise.all([probe(replayer, journeys[at]![0]), probeReceipts(replayer)]);
    }),
  );
  const redactor = redactorFor(
    spec,
    written,
    probed.map(([path]) => path),
  );
  const hidden = (said: Said): Said => ({ ...said, text: redactor.text(said.text) });
  const paths = probed.map(([path, receipts], at): PathEvidence => ({
    ...path,
    ...(receipts.length > 0 && { receipts: receipts.map((call) => withoutSecretsSaid(call, redactor)) }),
    unlistedReceipts: unlistedReceipts(context, written[at]!).map((unlisted) => ({
      ...unlisted,
      reference: redactor.text(unlisted.reference),
    })),
    wording: redactor.json({ ...path.wording, ...receiptWording(spec, receipts) }),
    verdicts: path.verdicts.map((verdict) => withoutSecretsQuoted(verdict, redactor)),
    promises: path.promises?.map(hidden),
    repeatedNotice: path.repeatedNotice && hidden(path.repeatedNotice),
    unread: unreadStore(spec, written[at]!, survey.sources),
  }));
  const textsOf = (id: string): string[] =>
    unique(survey.wording[id] ?? paths.flatMap((path) => path.wording[id] ?? []));
  const wording = Object.fromEntries(Object.keys(spec.wording).map((id) => [id, textsOf(id).map(redactor.text)]));
  const unregistered = await unregisteredTools(spec, runner, agent, survey.sources);
  const evidence = survey.scan.then((scan): Evidence => ({ spec, scan, agent, paths, unregistered, wording }));
  // It is awaited only if nothing stops the check first.
  evidence.catch(() => {});
  const errors = [
    ...(paths.some(({ closed }) => closed.length > 0) ? closedGates(await evidence) : []),
    ...unmeasuredHandoff({ spec, paths, wording }),
  ];
  return errors.length > 0 ? errors : { evidence, context, paths, written, redactor };
}
