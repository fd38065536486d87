import type { Audit } from '../../model/audit.js';
import type { ContractResult, Report } from '../../model/report.js';
import { routesToShow, untried } from '../routes.js';
import { code, list, section, withGapsLast } from './blocks.js';
import type { Document, Section } from './document.js';
import { coverageSection } from './sections/coverage.js';
import { deskSection } from './sections/desk.js';
import { factsSection } from './sections/facts.js';
import { faultsIn, findingsSection } from './sections/findings.js';
import { limitsSection } from './sections/limits.js';
import { loggedReceiptsSection } from './sections/logs.js';
import { draftSection, mutantsSection, scanSection } from './sections/other-commands.js';
import { spokenPromisesSection } from './sections/promises.js';
import { receiptsSection } from './sections/receipts.js';
import { routesSection } from './sections/routes.js';
import { scopeSection } from './sections/scope.js';
import { secretsSection } from './sections/secrets.js';
import { openingOf } from './sections/verdict.js';
import { wordingSection } from './sections/wording.js';

export { toHtml } from './html.js';
export { toMarkdown } from './markdown.js';

function contractSections(contract: ContractResult): Section[] {
  const { review, mutants, receipts } = contract;
  if (!review) return [];
  const routes = routesToShow(contract);
  return [
    ...(mutants ? [mutantsSection(mutants)] : []),
    ...withGapsLast([
      factsSection(review.facts),
      ...(routes.length > 0 ? [routesSection(routes, true)] : []),
      wordingSection(contract, review),
      deskSection(contract, review),
      secretsSection(review.secrets),
      receiptsSection(receipts),
    ]),
    scopeSection(contract, review),
  ];
}

function auditSections(audit: Audit): Section[] {
  return [
    ...withGapsLast([loggedReceiptsSection(audit), spokenPromisesSection(audit), coverageSection(audit)]),
    ...(audit.skipped?.length ? [section('Files that were not counted', list(audit.skipped.map(code)))] : []),
  ];
}

/** The launch review of any command's report. */
export function documentOf(report: Report): Document {
  const { contracts = [], audit, scan, init } = report;
  const faults = faultsIn(report);
  const subject = audit ? `audit of ${audit.contract}` : contracts.length === 1 && contracts[0]!.id;
  const sections = [
    ...contracts.flatMap((one) =>
      contracts.length > 1 ? section(`Contract ${one.id}`, contractSections(one)) : contractSections(one),
    ),
    ...(audit ? auditSections(audit) : []),
    scan?.tools.length ? scanSection(scan) : undefined,
    scan?.routes.length ? routesSection(untried(scan.routes), false) : undefined,
    init && draftSection(init),
    findingsSection(report, faults),
    limitsSection(report),
  ];
  return {
    title: subject ? `Launch review: ${subject}` : 'Launch review',
    ...openingOf(report, faults),
    sections: sections.filter((one) => one !== undefined),
  };
}
