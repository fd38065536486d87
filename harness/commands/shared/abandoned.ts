import { contractId, projectRoot } from '../../contract/locate.js';
import type { Report } from '../../model/report.js';
import { findingsOf } from '../../rules/index.js';
import { syncAbandoned, type Writing } from '../../store/fixtures.js';
import { holdOrphans, type BaselineOptions } from './baseline.js';

/** Reports or removes the fixtures and baselines of contracts that are gone. `files` are all the contracts there are. */
export function noteAbandoned(report: Report, files: string[], options: BaselineOptions, writing: Writing): void {
  const root = projectRoot(files[0]!, options.cwd);
  // A file that was passed over may be a contract that is being written, so what is stored under its id stays.
  const ids = [...files, ...(report.passedOver ?? [])].map(contractId);
  const { stale, changed } = syncAbandoned(root, ids, options.cwd, writing);
  const orphans = holdOrphans(root, ids, options);
  report.findings.push(...findingsOf({ staleFixtures: stale }), ...orphans.findings);
  report.contracts![0]!.changed.push(...changed, ...orphans.changed);
}
