import { resolve } from 'node:path';
import { contractBaseline, holdOrphans, type BaselineOptions } from './gather/baseline.js';
import { contractId, locateContracts, projectRoot } from './contract/locate.js';
import { eachContract } from './gather/each-contract.js';
import type { GatherOptions } from './gather/index.js';
import { evidenceWithoutContract } from './gather/no-contract.js';
import type { CheckOptions, Report } from './model/report.js';
import { fixtureOf } from './probe/fixture.js';
import { reporting } from './report/status.js';
import { approvalBlocks, approvalOf, findingsOf } from './rules/index.js';
import { readApproval, writeApproval } from './store/approvals.js';
import { syncAbandoned, syncFixtures, type Writing } from './store/fixtures.js';
import { unlessDamaged } from './store/stored-file.js';
import { same } from './value/json.js';
import type { Redactor } from './value/redact.js';

interface Options extends CheckOptions, Pick<GatherOptions, 'onProgress'>, Pick<BaselineOptions, 'writesBaseline'> {
  /** Given what hides each contract's secrets, for a caller that shows more than the report holds. */
  onRedactor?(redactor: Redactor): void;
}

function isCi(): boolean {
  return !['', '0', 'false'].includes(process.env.CI?.toLowerCase() ?? '');
}

/** The main job: runs each contract's journeys, judges the handoff and the wording, and keeps the fixtures. */
export function check({
  cwd = process.cwd(),
  contracts = [],
  update = false,
  baseline,
  writesBaseline,
  onRedactor,
  ...search
}: Options = {}): Promise<Report> {
  return reporting('check', async (report) => {
    const files = await locateContracts(contracts, resolve(cwd));
    const writing: Writing = update ? 'all' : isCi() ? 'none' : 'missing';
    const holding = { ...search, cwd: resolve(cwd), update, baseline, writesBaseline };
    await eachContract(report, files, { ...search, cwd: resolve(cwd) }, ({ evidence, written, redactor }) => {
      const { spec, paths, explored = [] } = evidence;
      const { root, id } = spec;
      const fixtures = new Map(
        paths.map((path, at) => [path.journey, fixtureOf(spec, path.journey, written[at]!, path, redactor)]),
      );
      onRedactor?.(redactor);
      evidence.approval = readApproval(evidence.spec, cwd);
      const hold = contractBaseline(evidence, holding);
      // A leak may be in a form that no stand-in replaces, so nothing is written or quoted while there is one.
      const leaks = [...paths, ...explored].some((path) => path.leaks.length > 0);
      const { stale, changed } = leaks ? { stale: [], changed: [] } : syncFixtures(root, id, fixtures, cwd, writing);
      evidence.staleFixtures = stale.map((fixture) => ({ ...fixture, diff: fixture.diff.map(redactor.text) }));
      const held = hold(findingsOf(evidence));
      return { findings: held.findings, changed: [...changed, ...held.changed] };
    });
    if (contracts.length > 0 || report.errors.length > 0) return;
    const [root, ids] = [projectRoot(files[0]!, resolve(cwd)), files.map(contractId)];
    const { stale, changed } = syncAbandoned(root, ids, cwd, writing);
    const orphans = holdOrphans(root, ids, holding);
    report.findings.push(...findingsOf(evidenceWithoutContract({ staleFixtures: stale })), ...orphans.findings);
    report.contracts![0]!.changed.push(...changed, ...orphans.changed);
  });
}

/** Records each contract's wording as approved, unless the evidence does not support all of it. */
export function approve({ cwd = process.cwd(), contracts = [], onRedactor, ...search }: Options = {}): Promise<Report> {
  return reporting('approve', async (report) => {
    await eachContract(
      report,
      await locateContracts(contracts, resolve(cwd)),
      { ...search, cwd: resolve(cwd) },
      ({ evidence, redactor }) => {
        onRedactor?.(redactor);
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
export function mutate({ cwd = process.cwd(), contracts = [], onRedactor, ...search }: Options = {}): Promise<Report> {
  return reporting('mutate', async (report) => {
    const options = { ...search, cwd: resolve(cwd), mutates: true };
    await eachContract(report, await locateContracts(contracts, options.cwd), options, ({ evidence, redactor }) => {
      onRedactor?.(redactor);
      evidence.approval = readApproval(evidence.spec, cwd);
      return { findings: findingsOf(evidence).filter(({ rule }) => rule === 'mutant-survived'), changed: [] };
    });
  });
}
