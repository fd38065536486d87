import { resolve } from 'node:path';
import { contractId, projectRoot } from '../contract/locate.js';
import type { Report } from '../model/report.js';
import { reporting } from '../report/status.js';
import { findingsOf } from '../rules/index.js';
import { readApproval } from '../store/approvals.js';
import { syncAbandoned, type Writing } from '../store/fixtures.js';
import { noteRemoved } from '../store/stored-file.js';
import { holdOrphans } from './shared/baseline.js';
import { withContracts, type Options } from './shared/each-contract.js';
import { judge } from './shared/judge.js';

function isCi(): boolean {
  return !['', '0', 'false'].includes(process.env.CI?.toLowerCase() ?? '');
}

/** The main job: runs each contract's journeys, judges the handoff and the wording, and keeps the fixtures. */
export function check(given: Options = {}): Promise<Report> {
  return reporting('check', async (report) => {
    const options = { ...given, cwd: resolve(given.cwd ?? '.') };
    const { cwd } = options;
    const writing: Writing = options.update ? 'all' : isCi() ? 'none' : 'missing';
    const files = await withContracts(report, options, (gathered) => {
      const approval = readApproval(gathered.evidence.spec, cwd);
      return { ...judge(gathered, approval, options, writing), approval };
    });
    if (!options.contracts?.length && report.errors.length === 0) {
      // A file that was passed over may be a contract that is being written, so what is stored under its id stays.
      const [root, ids] = [projectRoot(files[0]!, cwd), [...files, ...(report.passedOver ?? [])].map(contractId)];
      const { stale, changed } = syncAbandoned(root, ids, cwd, writing);
      const orphans = holdOrphans(root, ids, options);
      report.findings.push(...findingsOf({ staleFixtures: stale }), ...orphans.findings);
      report.contracts![0]!.changed.push(...changed, ...orphans.changed);
    }
    noteRemoved(report, cwd);
  });
}
