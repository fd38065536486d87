import { availableParallelism } from 'node:os';
import { contractId, locateContracts } from '../../contract/locate.js';
import { gather, type GatherOptions } from '../../evidence/index.js';
import type { Gathered } from '../../evidence/measure.js';
import type { Redactor } from '../../match/redact.js';
import type { Spec } from '../../model/contract.js';
import type { Evidence } from '../../model/evidence.js';
import type { CheckOptions, Report } from '../../model/report.js';
import { toCheckError } from '../../report/status.js';
import { dismissSpare, expectRun } from '../../run/spare.js';
import { expectScan } from '../../scan/js/thread.js';
import type { BaselineOptions } from './baseline.js';
import type { Judgement } from './judge.js';
import { Siblings } from './siblings.js';

export interface Options
  extends CheckOptions, Pick<GatherOptions, 'onProgress'>, Pick<BaselineOptions, 'writesBaseline'> {
  /** Given what hides each contract's secrets, for a caller that shows more than the report holds. */
  onRedactor?(redactor: Redactor): void;
}

/** What a command does with one contract's evidence, and that evidence with the approval that stands once it has. */
type Conclude = (gathered: Gathered) => Promise<Judgement & { evidence: Evidence }>;

type Part = Required<Pick<Report, 'errors' | 'findings' | 'contracts'>>;

/** It needs the rules, which are not loaded before the child has its orders. */
const loadResult = (): Promise<typeof import('./result.js')> => import('./result.js');

/** Each takes a child, which may hold an SDK. */
const MOST_AT_ONCE = 8;

/** Checks the contracts side by side, and reports them in their order. One that cannot be checked does not stop the others. */
async function eachContract(
  report: Report,
  files: string[],
  options: GatherOptions,
  conclude: Conclude,
): Promise<void> {
  expectRun();
  expectScan(options.cwd);
  let reaching: Promise<unknown> = Promise.resolve();
  /** Contracts that reach outside their child may share a database there, so they take turns. */
  function inTurn(spec: Spec): ReturnType<typeof gather> {
    if (!spec.allow?.length) return gather(spec, options);
    const gathered = reaching.then(() => gather(spec, options));
    reaching = gathered.catch(() => {});
    return gathered;
  }

  const siblings = new Siblings(files, options.cwd, inTurn);
  async function partFor(file: string): Promise<Part> {
    const part: Part = { errors: [], findings: [], contracts: [] };
    try {
      const gathered = await siblings.gather(file);
      if (Array.isArray(gathered)) return { ...part, errors: gathered };
      const { errors, findings, changed, evidence } = await conclude(gathered);
      const { resultOf } = await loadResult();
      part.errors = errors;
      part.findings = findings;
      part.contracts.push(resultOf({ ...gathered, evidence }, findings, changed));
    } catch (error) {
      part.errors.push(toCheckError(error));
    }
    return part;
  }

  const parts: Part[] = [];
  const queue = files.entries();
  const work = async (): Promise<void> => {
    for (const [at, file] of queue) parts[at] = await partFor(file);
  };
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), MOST_AT_ONCE) }, work));
  dismissSpare();
  report.contracts = parts.flatMap(({ contracts }) => contracts);
  for (const [at, { errors, findings }] of parts.entries()) {
    report.errors.push(...errors.map((error) => ({ ...error, contract: contractId(files[at]!) })));
    report.findings.push(...findings);
  }
}

/** Gathers the evidence for each contract that the options name, and gives the contracts' files. */
export async function withContracts(
  report: Report,
  { contracts = [], onRedactor, ...options }: Options & GatherOptions,
  conclude: Conclude,
): Promise<string[]> {
  const { files, foreign } = await locateContracts(contracts, options.cwd);
  if (foreign.length > 0) report.passedOver = foreign;
  await eachContract(report, files, { ...options, meanwhile: loadResult }, (gathered) => {
    onRedactor?.(gathered.redactor);
    return conclude(gathered);
  });
  return files;
}
