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
import { outcomeSection } from './sections/outcome.js';
import { spokenPromisesSection } from './sections/promises.js';
import { receiptsSection } from './sections/receipts.js';
import { routesSection } from './sections/routes.js';
import { scopeSection } from './sections/scope.js';
import { secretsSection } from './sections/secrets.js';
import { signingSection, urgencyOf } from './sections/signing.js';
import { openingOf } from './sections/verdict.js';

export { toHtml } from './html.js';
export { toMarkdown } from './markdown.js';

/** What a signer may want to read. */
function contractSections(contract: ContractResult): Section[] {
  const { review, mutants, receipts } = contract;
  if (!review) return [];
  return [
    ...(mutants ? [mutantsSection(mutants)] : []),
    ...withGapsLast([deskSection(contract, review), secretsSection(review.secrets), receiptsSection(receipts)]),
    scopeSection(contract, review),
  ];
}

function engineersSections(contract: ContractResult, hasMany: boolean): Section[] {
  const [routes, facts = []] = [routesToShow(contract), contract.review?.facts];
  return [
    ...(facts.length > 0 ? [factsSection(facts)] : []),
    ...(routes.length > 0 ? [routesSection(routes, true)] : []),
  ].map((one) => (hasMany ? { ...one, title: `${one.title}: ${contract.id}` } : one));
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
  const hasMany = contracts.length > 1;
  const forEngineers = [
    findingsSection(report, faults),
    ...contracts.flatMap((one) => engineersSections(one, hasMany)),
  ];
  const detail = forEngineers.filter((one) => one !== undefined);
  const signing = (report.command === 'mutate' ? [] : contracts)
    .toSorted((a, b) => urgencyOf(a) - urgencyOf(b))
    .flatMap(
      (one) => signingSection(one, report.findings, `What you are signing${hasMany ? `: ${one.id}` : ''}`) ?? [],
    );
  const sections = [
    report.command === 'mutate' ? undefined : outcomeSection(report, faults),
    ...contracts.flatMap((one) =>
      hasMany ? section(`Contract ${one.id}`, contractSections(one)) : contractSections(one),
    ),
    ...(audit ? auditSections(audit) : []),
    scan?.tools.length ? scanSection(scan) : undefined,
    scan?.routes.length ? routesSection(untried(scan.routes), false) : undefined,
    init && draftSection(init),
    ...(contracts.length > 0
      ? [limitsSection(report), detail.length > 0 ? section('For engineers', detail) : undefined]
      : [...detail, limitsSection(report)]),
  ];
  return {
    title: subject ? `Launch review: ${subject}` : 'Launch review',
    ...openingOf(report, faults),
    signing,
    sections: sections.filter((one) => one !== undefined),
  };
}
