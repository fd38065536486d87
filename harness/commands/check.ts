import { resolve } from 'node:path';
import { contractId, locateContracts, projectRoot } from '../contract/locate.js';
import type { GatherOptions } from '../evidence/index.js';
import { evidenceWithoutContract } from '../evidence/no-contract.js';
import { unreadErrors } from '../evidence/unrun.js';
import { same } from '../json/values.js';
import type { Redactor } from '../match/redact.js';
import type { CheckOptions, Report } from '../model/report.js';
import { isNewError, reporting } from '../report/status.js';
import { approvalOf, findingsOf } from '../rules/index.js';
import { readApproval, writeApproval } from '../store/approvals.js';
import { syncAbandoned, type Writing } from '../store/fixtures.js';
import { noteRemoved, unlessDamaged } from '../store/stored-file.js';
import { holdOrphans, type BaselineOptions } from './shared/baseline.js';
import { eachContract, type Conclude } from './shared/each-contract.js';
import { judge, refusalsOf } from './shared/judge.js';

interface Options extends CheckOptions, Pick<GatherOptions, 'onProgress'>, Pick<BaselineOptions, 'writesBaseline'> {
  /** Given what hides each contract's secrets, for a caller that shows more than the report holds. */
  onRedactor?(redactor: Redactor): void;
}

function isCi(): boolean {
  return !['', '0', 'false'].includes(process.env.CI?.toLowerCase() ?? '');
}

/** Gathers the evidence for each contract that the options name, and gives the contracts' files. */
async function withContracts(
  report: Report,
  { contracts = [], onRedactor, ...options }: Options & GatherOptions,
  conclude: Conclude,
): Promise<string[]> {
  const { files, foreign } = await locateContracts(contracts, options.cwd);
  if (foreign.length > 0) report.passedOver = foreign;
  await eachContract(report, files, options, (gathered) => {
    onRedactor?.(gathered.redactor);
    return conclude(gathered);
  });
  return files;
}

/** The main job: runs each contract's journeys, judges the handoff and the wording, and keeps the fixtures. */
export function check(given: Options = {}): Promise<Report> {
  return reporting('check', async (report) => {
    const options = { ...given, cwd: resolve(given.cwd ?? '.') };
    const { cwd } = options;
    const writing: Writing = options.update ? 'all' : isCi() ? 'none' : 'missing';
    const files = await withContracts(report, options, (gathered) => {
      gathered.evidence.approval = readApproval(gathered.evidence.spec, cwd);
      return judge(gathered, options, writing);
    });
    if (!options.contracts?.length && report.errors.length === 0) {
      // A file that was passed over may be a contract that is being written, so what is stored under its id stays.
      const [root, ids] = [projectRoot(files[0]!, cwd), [...files, ...(report.passedOver ?? [])].map(contractId)];
      const { stale, changed } = syncAbandoned(root, ids, cwd, writing);
      const orphans = holdOrphans(root, ids, options);
      report.findings.push(...findingsOf(evidenceWithoutContract({ staleFixtures: stale })), ...orphans.findings);
      report.contracts![0]!.changed.push(...changed, ...orphans.changed);
    }
    noteRemoved(report, cwd);
  });
}

/** Records each contract's wording as approved, if `check` would then find nothing wrong with the agent. */
export function approve(given: Options = {}): Promise<Report> {
  return reporting('approve', async (report) => {
    const cwd = resolve(given.cwd ?? '.');
    await withContracts(report, { ...given, cwd, addsSearch: true }, (gathered) => {
      const { evidence } = gathered;
      const [stored, approval] = [unlessDamaged(() => readApproval(evidence.spec, cwd)), approvalOf(evidence)];
      const { errors, findings: judged } = judge(
        { ...gathered, evidence: { ...evidence, approval } },
        { cwd },
        'later',
      );
      const findings = refusalsOf(evidence, judged);
      const isNeeded = stored ? !same(approval, stored) : Object.keys(approval.wording).length > 0;
      const signs = isNeeded && errors.length === 0 && !findings.some(isNewError);
      evidence.approval = signs ? approval : (stored ?? null);
      return { errors, findings, changed: signs ? [writeApproval(evidence.spec, cwd, approval)] : [] };
    });
  });
}

/** Breaks each contract's agent on purpose, and reports what the contract would miss. It writes nothing. */
export function mutate(given: Options = {}): Promise<Report> {
  return reporting('mutate', async (report) => {
    const cwd = resolve(given.cwd ?? '.');
    await withContracts(report, { ...given, cwd, mutates: true }, ({ evidence }) => {
      evidence.approval = readApproval(evidence.spec, cwd);
      const findings = findingsOf(evidence).filter(({ rule }) => rule === 'mutant-survived');
      return { errors: unreadErrors(evidence.scan), findings, changed: [] };
    });
  });
}
