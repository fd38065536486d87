import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { loadContract } from './contract/load.js';
import { contractId, locateContracts, projectRoot } from './contract/locate.js';
import { completeContract } from './frameworks/contract.js';
import { gather, type GatherOptions } from './gather/index.js';
import type { Gathered } from './gather/measure.js';
import { checkStores } from './gather/named-store.js';
import { evidenceWithoutContract } from './gather/no-contract.js';
import { reviewOf } from './gather/review.js';
import { scanResultOf } from './gather/scan-result.js';
import { scanFolder, scanSource, type ScanOrder } from './gather/source.js';
import { unreadErrors } from './gather/unrun.js';
import { CannotCheck } from './model/error.js';
import type { Evidence } from './model/evidence.js';
import type { CheckOptions, ContractResult, Finding, Report } from './model/report.js';
import { fixtureOf } from './probe/fixture.js';
import { reporting, toCheckError } from './report/status.js';
import {
  approvalBlocks,
  approvalOf,
  blanketIn,
  changesSinceApproval,
  findingsOf,
  receiptResults,
  routeResults,
  ruleIds,
} from './rules/index.js';
import { readApproval, writeApproval } from './store/approvals.js';
import { syncAbandoned, syncFixtures, type Writing } from './store/fixtures.js';
import { unlessDamaged } from './store/stored-file.js';
import { same } from './value/json.js';

/** What a command does with one contract's evidence. It may add to the evidence what the store holds. */
type Conclude = (measured: Gathered) => { findings: Finding[]; changed: string[] };

type Options = CheckOptions & Pick<GatherOptions, 'onProgress'>;

function resultOf(evidence: Evidence, changed: string[]): ContractResult {
  const { spec, paths, wording, exploration, mutants } = evidence;
  const routes = routeResults(evidence);
  return {
    id: spec.id,
    file: spec.file,
    journeys: Object.keys(spec.journeys),
    ...(evidence.agent.isSimulated && { isSimulated: true }),
    questions: paths.flatMap(({ journey, verdicts, handoff }) =>
      Object.keys(handoff ? spec.questions : {}).map((id) => ({
        id,
        journey,
        status: verdicts.find((verdict) => verdict.id === id)?.status ?? 'open',
      })),
    ),
    wording: Object.entries(wording).map(([id, texts]) => ({
      id,
      texts,
      blanket: blanketIn(texts) !== undefined,
      approved: changesSinceApproval(evidence, id).length === 0,
    })),
    changed,
    ...(spec.receipts?.length && { receipts: receiptResults(evidence) }),
    ...(routes.length > 0 && { routes }),
    ...(exploration && { exploration }),
    ...(mutants && { mutants }),
  };
}

/** One contract that cannot be checked does not stop the others. */
async function eachContract(
  report: Report,
  files: string[],
  options: GatherOptions,
  conclude: Conclude,
): Promise<void> {
  report.contracts = [];
  for (const file of files) {
    const contract = contractId(file);
    try {
      const spec = await loadContract(file, options.cwd, ruleIds, { complete: completeContract });
      const gathered = await gather(spec, options);
      if (Array.isArray(gathered)) {
        report.errors.push(...gathered.map((error) => ({ ...error, contract })));
        continue;
      }
      report.errors.push(...unreadErrors(gathered.evidence.scan).map((error) => ({ ...error, contract })));
      const { findings, changed } = conclude(gathered);
      report.findings.push(...findings);
      report.contracts.push({ ...resultOf(gathered.evidence, changed), review: reviewOf(gathered) });
    } catch (error) {
      report.errors.push({ ...toCheckError(error), contract });
    }
  }
}

function sourceAt(cwd: string, dir: string): string {
  if (!existsSync(resolve(cwd, dir))) throw new CannotCheck('no-source', `There is no folder ${dir}.`);
  return resolve(cwd, dir);
}

function isCi(): boolean {
  return !['', '0', 'false'].includes(process.env.CI?.toLowerCase() ?? '');
}

/** The main job: runs each contract's journeys, judges the handoff and the wording, and keeps the fixtures. */
export function check({
  cwd = process.cwd(),
  contracts = [],
  update = false,
  ...search
}: Options = {}): Promise<Report> {
  return reporting('check', async (report) => {
    const files = await locateContracts(contracts, resolve(cwd));
    const writing: Writing = update ? 'all' : isCi() ? 'none' : 'missing';
    await eachContract(report, files, { ...search, cwd: resolve(cwd) }, ({ evidence, written, redactor }) => {
      const { spec, paths, explored = [] } = evidence;
      const { root, id } = spec;
      const fixtures = new Map(
        paths.map((path, at) => [path.journey, fixtureOf(spec, path.journey, written[at]!, path, redactor)]),
      );
      evidence.approval = readApproval(evidence.spec, cwd);
      // A leak may be in a form that no stand-in replaces, so nothing is written or quoted while there is one.
      const leaks = [...paths, ...explored].some((path) => path.leaks.length > 0);
      const { stale, changed } = leaks ? { stale: [], changed: [] } : syncFixtures(root, id, fixtures, cwd, writing);
      evidence.staleFixtures = stale.map((fixture) => ({ ...fixture, diff: fixture.diff.map(redactor.text) }));
      return { findings: findingsOf(evidence), changed };
    });
    if (contracts.length > 0 || report.errors.length > 0) return;
    const { stale, changed } = syncAbandoned(projectRoot(files[0]!, resolve(cwd)), files.map(contractId), cwd, writing);
    report.findings.push(...findingsOf(evidenceWithoutContract({ staleFixtures: stale })));
    report.contracts![0]!.changed.push(...changed);
  });
}

/** Records each contract's wording as approved, unless the evidence does not support all of it. */
export function approve({ cwd = process.cwd(), contracts = [], ...search }: Options = {}): Promise<Report> {
  return reporting('approve', async (report) => {
    await eachContract(
      report,
      await locateContracts(contracts, resolve(cwd)),
      { ...search, cwd: resolve(cwd) },
      ({ evidence }) => {
        evidence.approval = unlessDamaged(() => readApproval(evidence.spec, cwd)) ?? null;
        const findings = approvalBlocks(evidence);
        const approval = approvalOf(evidence);
        const isNeeded = evidence.approval
          ? !same(approval, evidence.approval)
          : Object.keys(approval.wording).length > 0;
        if (findings.length > 0 || !isNeeded) return { findings, changed: [] };
        evidence.approval = approval;
        return { findings, changed: [writeApproval(evidence.spec, cwd, approval)] };
      },
    );
  });
}

/** Breaks each contract's agent on purpose, and reports what the contract would miss. It writes nothing. */
export function mutate({ cwd = process.cwd(), contracts = [], ...search }: Options = {}): Promise<Report> {
  return reporting('mutate', async (report) => {
    const options = { ...search, cwd: resolve(cwd), mutates: true };
    await eachContract(report, await locateContracts(contracts, options.cwd), options, ({ evidence }) => {
      evidence.approval = readApproval(evidence.spec, cwd);
      return { findings: findingsOf(evidence).filter(({ rule }) => rule === 'mutant-survived'), changed: [] };
    });
  });
}

/** Drafts a contract and the Vitest file. */
export function init({ cwd = process.cwd(), dir = '.' }: { cwd?: string; dir?: string } = {}): Promise<Report> {
  return reporting('init', async (report) =>
    (await import('./init/index.js')).initialise(report, resolve(cwd), sourceAt(cwd, dir)),
  );
}

/** Reads the source under a folder. It needs no contract, and runs nothing. */
export function scan({
  cwd = process.cwd(),
  dir = '.',
  stores,
}: Omit<Partial<ScanOrder>, 'entries'> = {}): Promise<Report> {
  return reporting('scan', async (report) => {
    const path = sourceAt(cwd, dir);
    checkStores(cwd, stores);
    const onError = (error: unknown): void => void report.errors.push(toCheckError(error));
    const scans = statSync(path).isFile()
      ? [await scanSource({ cwd, stores, entries: [path] })]
      : await scanFolder({ cwd, stores, dir: path }, onError);
    report.scan = scanResultOf(scans);
    report.errors.push(...scans.flatMap(unreadErrors));
    if (
      report.scan.tools.length + report.scan.routes.length === 0 &&
      report.errors.length === 0 &&
      !scans.some(({ declared, agents }) => declared ?? agents?.length)
    )
      throw new CannotCheck('nothing-checked', `No tool was found in ${dir}, so nothing was checked.`);
    report.findings = scans.flatMap((found) => findingsOf(evidenceWithoutContract({ scan: found })));
  });
}
