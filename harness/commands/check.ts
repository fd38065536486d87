import { resolve } from 'node:path';
import type { Report } from '../model/report.js';
import { reporting } from '../report/status.js';
import { readApproval } from '../store/approvals.js';
import type { Writing } from '../store/fixtures.js';
import { noteRemoved } from '../store/stored-file.js';
import { withContracts, type Options } from './shared/each-contract.js';

function isCi(): boolean {
  return !['', '0', 'false'].includes(process.env.CI?.toLowerCase() ?? '');
}

/** The main job: runs each contract's journeys, judges the handoff and the wording, and keeps the fixtures. */
export function check(given: Options = {}): Promise<Report> {
  return reporting('check', async (report) => {
    const options = { ...given, cwd: resolve(given.cwd ?? '.') };
    const { cwd } = options;
    const writing: Writing = options.update ? 'all' : isCi() ? 'none' : 'missing';
    const files = await withContracts(report, options, async (gathered) => {
      // Nothing that needs the rules is imported before the agent's child has its orders.
      const { judge, withApproval } = await import('./shared/judge.js');
      const evidence = withApproval(gathered, readApproval(gathered.evidence.spec, cwd));
      return { ...judge({ ...gathered, evidence }, options, writing), evidence };
    });
    if (!options.contracts?.length && report.errors.length === 0)
      (await import('./shared/abandoned.js')).noteAbandoned(report, files, options, writing);
    noteRemoved(report, cwd);
  });
}
