import { unique } from '../json/lists.js';
import type { ContractResult, Report } from '../model/report.js';
import { count, leftOutNote, untestedNote } from '../text/messages.js';
import { formatHandoffs } from './audit-handoffs.js';
import { formatJourney, formatJourneyCommand, formatLogs, formatSkipped } from './audit.js';
import { PLAIN } from './colour.js';
import { formatFindings, formatKnown, indent, type Look } from './findings.js';
import { formatInit } from './init.js';
import { printable } from './printable.js';
import { formatRoutes, routesToShow, untried } from './routes.js';
import { formatScan, scanLimits } from './scan-table.js';
import { formatExploration, formatMutants } from './search.js';
import { formatSummary, gapsOf } from './summary.js';
import { withSurvivorsJoined } from './survivors.js';

function formatChanged({ changed = [], removed = [] }: Pick<Report, 'changed' | 'removed'>): string[] {
  return changed.map((file) => `${removed.includes(file) ? 'removed' : 'updated'} ${file}`);
}

/** A question is counted once, by the first of these that it has in any journey. */
const WORST_FIRST = ['lost', 'unknown', 'answered', 'open', 'not-applicable'] as const;

function formatContract({ command }: Report, contract: ContractResult): string {
  const { id, journeys, questions, wording, receipts, changed, exploration, mutants, review } = contract;
  const isBlocked = (name: string): boolean =>
    Boolean(review?.wording.find((entry) => entry.id === name)?.blocks.length);
  const routes = routesToShow(contract);
  const asked = unique(questions.map((question) => question.id));
  const worst = asked.map((name) =>
    WORST_FIRST.find((status) => questions.some((question) => question.id === name && question.status === status)),
  );
  const statuses = WORST_FIRST.toReversed().flatMap((status) => {
    const amount = worst.filter((other) => other === status).length;
    return amount > 0
      ? `${amount} ${status === 'open' || status === 'not-applicable' ? `always ${status.replace('-', ' ')}` : status}`
      : [];
  });
  const owed =
    receipts?.filter(({ when, outcome, status }) => !when && outcome === 'success' && status !== 'none') ?? [];
  const parts = [
    count(journeys.length, 'journey') + (contract.isSimulated ? ' (a simulation)' : ''),
    asked.length > 0 ? `${count(asked.length, 'question')} (${statuses.join(', ')})` : 'no questions',
    wording.length > 0
      ? `${wording.filter((entry) => entry.approved && !isBlocked(entry.id)).length} of ${count(wording.length, 'wording')} approved`
      : 'no wording',
    ...(receipts
      ? [`${owed.filter(({ status }) => status === 'sent').length} of ${count(owed.length, 'reference')} sent by code`]
      : []),
  ];
  const approved =
    command === 'approve' && changed.length > 0
      ? wording.flatMap((entry) =>
          [...entry.texts, ...entry.variants].map((text) => `${entry.id}: ${JSON.stringify(text)}`),
        )
      : [];
  const nearMisses = (review?.wording ?? []).flatMap((entry) =>
    entry.nearMisses.map(
      (words) => `${entry.id}: "${words}" may be heard as a promise of everything, and was not held to one`,
    ),
  );
  return [
    `${id}: ${parts.join(', ')}`,
    ...[
      ...(contract.untested ?? []).map(untestedNote),
      ...(contract.leftOut ? [leftOutNote(contract.leftOut)] : []),
      ...(routes.length > 0 ? [formatRoutes(routes, true)] : []),
      ...(exploration ? formatExploration(exploration) : []),
      ...(mutants ? formatMutants(mutants) : []),
      ...approved,
      ...(approved.length > 0 ? nearMisses : []),
      ...formatChanged(contract),
    ].map(indent),
  ].join('\n');
}

/** All of a report but its errors. */
export function formatText(report: Report, showsAdvice = false, look: Look = {}): string {
  if (report.init) return formatInit(report, look);
  if (report.journey) return printable(formatJourney(report.journey));
  const { paint = PLAIN } = look;
  const tables = [
    ...(report.scan?.tools.length ? formatScan(report.scan) : []),
    report.scan?.routes.length ? formatRoutes(untried(report.scan.routes), false) : '',
  ];
  const shown = withSurvivorsJoined(report).filter(
    ({ severity, known }) => !known && (showsAdvice || severity !== 'advice'),
  );
  const after = [
    (report.contracts ?? []).map((contract) => formatContract(report, contract)).join('\n'),
    ...(report.audit
      ? [
          formatLogs(report.audit),
          ...formatHandoffs(report.audit),
          formatSkipped(report.audit),
          formatJourneyCommand(report.audit),
        ]
      : []),
    ...formatChanged(report),
    (report.passedOver ?? []).map((file) => `passed over ${file}: it names no agent, so it was not run`).join('\n'),
    report.scan && report.status !== 'incomplete' ? scanLimits(report.scan) : '',
  ];
  const isClean = report.status === 'passed' && !report.findings.some(({ known }) => known) && gapsOf(report) === '';
  const blocks = [
    ...formatFindings(shown, look),
    formatKnown(report.findings),
    ...[...tables, ...after].map(printable),
    paint(isClean ? 'good' : report.status === 'passed' ? 'warning' : 'error', formatSummary(report, showsAdvice)),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
