import type { ContractResult, Report } from '../model/report.js';
import { count, unique } from '../value/text.js';
import { formatLogs, formatSkipped } from './audit.js';
import { formatHandoffs } from './audit-handoffs.js';
import { PLAIN } from './colour.js';
import { formatFindings, formatKnown, indent, type Look } from './findings.js';
import { printable } from './printable.js';
import { formatRoutes, routesToShow, untried } from './routes.js';
import { formatScan } from './scan-table.js';
import { formatExploration, formatMutants } from './search.js';
import { withSurvivorsJoined } from './survivors.js';

function formatContract({ command }: Report, contract: ContractResult): string {
  const { id, journeys, questions, wording, receipts, changed, exploration, mutants } = contract;
  const routes = routesToShow(contract);
  const statuses = (['answered', 'open', 'lost', 'unknown'] as const).flatMap((status) => {
    const amount = questions.filter((question) => question.status === status).length;
    return amount > 0 ? [`${amount} ${status}`] : [];
  });
  const asked = unique(questions.map((question) => question.id)).length;
  const owed =
    receipts?.filter(({ when, outcome, status }) => !when && outcome === 'success' && status !== 'none') ?? [];
  const parts = [
    count(journeys.length, 'journey') + (contract.isSimulated ? ' (a simulation)' : ''),
    asked > 0 ? `${count(asked, 'question')} (in all journeys: ${statuses.join(', ')})` : 'no questions',
    wording.length > 0
      ? `${wording.filter(({ approved }) => approved).length} of ${count(wording.length, 'wording')} approved`
      : 'no wording',
    ...(receipts
      ? [`${owed.filter(({ status }) => status === 'sent').length} of ${count(owed.length, 'reference')} sent by code`]
      : []),
  ];
  const approved =
    command === 'approve' && changed.length > 0
      ? wording.flatMap((entry) => entry.texts.map((text) => `${entry.id}: ${JSON.stringify(text)}`))
      : [];
  return [
    `${id}: ${parts.join(', ')}`,
    ...[
      ...(routes.length > 0 ? [formatRoutes(routes, true)] : []),
      ...(exploration ? formatExploration(exploration) : []),
      ...(mutants ? formatMutants(mutants) : []),
      ...approved,
      ...changed.map((file) => `updated ${file}`),
    ].map(indent),
  ].join('\n');
}

export function formatSummary({ command, status, findings }: Report, showsAdvice: boolean): string {
  const fresh = findings.filter(({ known }) => !known);
  const amount = (severity: string): number => fresh.filter((finding) => finding.severity === severity).length;
  const known = findings.length - fresh.length;
  const verdict = {
    passed: 'Passed',
    failed: command === 'approve' ? 'Not approved' : 'Failed',
    incomplete: 'Could not check',
  }[status];
  const advice =
    amount('advice') > 0 ? `, ${amount('advice')} advice${showsAdvice ? '' : ' (see it with --advice)'}` : '';
  if (status === 'incomplete' && findings.length === 0) return `${verdict}.`;
  const errors =
    known > 0
      ? `${count(amount('error'), 'new error')}, ${count(known, 'known error')} in the baseline`
      : count(amount('error'), 'error');
  return `${verdict}: ${errors}, ${count(amount('warning'), 'warning')}${advice}.`;
}

function formatInit({ found, written, kept, next }: NonNullable<Report['init']>): string {
  const blocks = [
    found.length > 0 ? ['Found', ...found.map(indent)] : [],
    [...written.map((file) => `Wrote ${file}`), ...kept.map((file) => `Left ${file} as it is`)],
    ['Next', ...next.map((step, at) => indent(`${at + 1}. ${step}`))],
  ];
  return `${blocks.flatMap((lines) => lines.join('\n') || []).join('\n\n')}\n`;
}

export function formatErrors({ errors }: Report): string {
  return errors.map(({ message }) => `${printable(message)}\n`).join('\n');
}

/** All of a report but its errors. */
export function formatText(report: Report, showsAdvice = false, look: Look = {}): string {
  if (report.init) return printable(formatInit(report.init));
  const { paint = PLAIN } = look;
  const before = [
    ...(report.scan?.tools.length ? formatScan(report.scan) : []),
    report.scan?.routes.length ? formatRoutes(untried(report.scan.routes), false) : '',
  ];
  const shown = withSurvivorsJoined(report).filter(
    ({ severity, known }) => !known && (showsAdvice || severity !== 'advice'),
  );
  const after = [
    (report.contracts ?? []).map((contract) => formatContract(report, contract)).join('\n'),
    ...(report.audit ? [formatLogs(report.audit), ...formatHandoffs(report.audit), formatSkipped(report.audit)] : []),
    ...(report.changed ?? []).map((file) => `updated ${file}`),
  ];
  const isClean = report.status === 'passed' && !report.findings.some(({ known }) => known);
  const blocks = [
    ...before.map(printable),
    ...formatFindings(shown, look),
    formatKnown(report.findings),
    ...after.map(printable),
    paint(isClean ? 'good' : report.status === 'passed' ? 'warning' : 'error', formatSummary(report, showsAdvice)),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
