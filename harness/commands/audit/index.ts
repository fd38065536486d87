import { resolve } from 'node:path';
import { loadContract } from '../../contract/load.js';
import { locateContracts } from '../../contract/locate.js';
import { auditMistakesIn } from '../../contract/mistakes.js';
import type { Audit } from '../../model/audit.js';
import type { Spec } from '../../model/contract.js';
import { CannotCheck } from '../../model/error.js';
import type { Report } from '../../model/report.js';
import { reporting } from '../../report/status.js';
import { findingsOf } from '../../rules/index.js';
import type { Collector } from './collector.js';
import { feed } from './feed.js';
import { journeyCommand } from './journey/name.js';
import { packageCollector } from './packages.js';
import { promiseCollector } from './promises.js';
import { receiptCollector } from './receipts.js';

export interface AuditOptions {
  /** The project's folder. The working directory unless given. */
  cwd?: string;
  /** Files and folders of conversations, packages and call-review sheets. */
  paths: readonly string[];
  /** A file or an id. It may be left out if `specs/` holds only one contract. */
  contract?: string;
  /** Drafts a journey from the conversation with this id, or at this `file:line`, and measures nothing. */
  journey?: string;
}

function collectorsFor(spec: Spec): Collector[] {
  return [receiptCollector(spec), promiseCollector(spec), packageCollector(spec)];
}

async function contractFor(name: string | undefined, cwd: string): Promise<Spec> {
  const { files } = await locateContracts(name === undefined ? [] : [name], cwd);
  if (files.length > 1)
    throw new CannotCheck('usage', `There are ${files.length} contracts. Name one with --contract <file>.`);
  return loadContract(files[0]!, cwd, { findMistakes: auditMistakesIn });
}

/** Checks saved conversations, packages and call-review sheets against a contract. It runs no tool. */
export function audit({ cwd = process.cwd(), paths, contract, journey }: AuditOptions): Promise<Report> {
  return reporting('audit', async (report) => {
    const spec = await contractFor(contract, resolve(cwd));
    if (journey !== undefined) {
      const { draftJourney } = await import('./journey/index.js');
      report.journey = await draftJourney(spec, journey, paths, resolve(cwd), report.errors);
      return;
    }
    const collectors = collectorsFor(spec);
    const audit: Audit = {
      contract: spec.id,
      receipts: { issued: 0, delivered: 0, sameTurn: 0, byTool: 0, byModel: 0 },
    };
    Object.assign(audit, await feed(spec, collectors, paths, resolve(cwd), report.errors));
    for (const collector of collectors) collector.finish(audit, report.errors);
    const failed = audit.logs?.misses[0] ?? audit.promises?.broken[0];
    if (failed) audit.journeyCommand = journeyCommand(paths, contract, failed.conversation);
    report.audit = audit;
    report.findings = findingsOf({ spec, audit });
    const isMeasured = audit.receipts.issued > 0 || audit.promises?.checked || audit.coverage?.questions.length;
    if (isMeasured || report.errors.length > 0) return;
    const cause = audit.coverage
      ? `every question of ${spec.file} is \`alwaysAsk\`, so the packages have no field to look at`
      : `no reference, handoff or package that ${spec.file} describes is in ${paths.join(', ')}`;
    throw new CannotCheck('nothing-checked', `Nothing was checked: ${cause}.`);
  });
}
