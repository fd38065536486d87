import { resolve } from 'node:path';
import { unreadErrors } from '../evidence/unrun.js';
import type { Report } from '../model/report.js';
import { reporting } from '../report/status.js';
import { findingsOf } from '../rules/index.js';
import { readApproval } from '../store/approvals.js';
import { withContracts, type Options } from './shared/each-contract.js';
import { withApproval } from './shared/judge.js';

/** Breaks each contract's agent on purpose, and reports what the contract would miss. It writes nothing. */
export function mutate(given: Options = {}): Promise<Report> {
  return reporting('mutate', async (report) => {
    const cwd = resolve(given.cwd ?? '.');
    await withContracts(report, { ...given, cwd, mutates: true }, async (gathered) => {
      const evidence = withApproval(gathered, readApproval(gathered.evidence.spec, cwd));
      const findings = findingsOf(evidence).filter(({ rule }) => rule === 'mutant-survived');
      return { errors: unreadErrors(evidence.scan), findings, changed: [], evidence };
    });
  });
}
