import { resolve } from 'node:path';
import { same } from '../json/values.js';
import type { Report } from '../model/report.js';
import { isNewError, reporting } from '../report/status.js';
import { approvalOf } from '../rules/index.js';
import { readApproval, writeApproval } from '../store/approvals.js';
import { unlessDamaged } from '../store/stored-file.js';
import { withContracts, type Options } from './shared/each-contract.js';
import { judge, refusalsOf, withApproval } from './shared/judge.js';

/** Records each contract's wording as approved, if `check` would then find nothing wrong with the agent. */
export function approve(given: Options = {}): Promise<Report> {
  return reporting('approve', async (report) => {
    const cwd = resolve(given.cwd ?? '.');
    await withContracts(report, { ...given, cwd, addsSearch: true }, async (gathered) => {
      const stored = unlessDamaged(() => readApproval(gathered.evidence.spec, cwd)) ?? null;
      const evidence = withApproval(gathered, stored);
      const approval = approvalOf(evidence);
      const signed = { ...evidence, approval };
      const { errors, findings: judged } = judge({ ...gathered, evidence: signed }, { cwd }, 'later');
      const findings = refusalsOf(evidence, judged);
      const isNeeded = stored ? !same(approval, stored) : Object.keys(approval.wording).length > 0;
      const signs = isNeeded && errors.length === 0 && !findings.some(isNewError);
      if (!signs) return { errors, findings, changed: [], evidence };
      return { errors, findings, changed: [writeApproval(evidence.spec, cwd, approval)], evidence: signed };
    });
  });
}
