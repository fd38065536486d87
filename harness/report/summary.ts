import { unique } from '../json/lists.js';
import type { Report } from '../model/report.js';
import { count } from '../text/messages.js';
import { gapsIn } from './audit-gaps.js';

/** What a command could not tell or did not read, in a few words. */
export function gapsOf({ audit, contracts = [], findings }: Report): string {
  if (audit) return gapsIn(audit);
  if (findings.some(({ rule }) => rule === 'handoff-unknown')) return 'the handoff unknown';
  if (findings.some(({ rule }) => rule === 'engine-missing')) return 'the database unknown';
  const unknown = contracts.flatMap(({ questions }) =>
    unique(questions.filter(({ status }) => status === 'unknown').map(({ id }) => id)),
  );
  return unknown.length > 0 ? `${count(unknown.length, 'question')} unknown` : '';
}

/** Only a command that judged a handoff may say "Passed". */
function verdictOf({ command, status, contracts = [] }: Report): string {
  if (status === 'incomplete') return 'Could not check';
  if (status === 'failed') return command === 'approve' ? 'Not approved' : 'Failed';
  if (command === 'approve')
    return contracts.some(({ wording }) => wording.length > 0) ? 'Approved' : 'No wording to approve';
  return command === 'scan' ? 'Scanned the source only' : 'Passed';
}

/** A report's last line. */
export function formatSummary(report: Report, showsAdvice: boolean): string {
  const { status, findings } = report;
  const fresh = findings.filter(({ known }) => !known);
  const amount = (severity: string): number => fresh.filter((finding) => finding.severity === severity).length;
  const known = findings.length - fresh.length;
  const gaps = gapsOf(report);
  const verdict = verdictOf(report) + (gaps && ` (${gaps})`);
  const advice =
    amount('advice') > 0 ? `, ${amount('advice')} advice${showsAdvice ? '' : ' (see it with --advice)'}` : '';
  if (status === 'incomplete' && findings.length === 0) return `${verdict}.`;
  const errors =
    known > 0
      ? `${count(amount('error'), 'new error')}, ${count(known, 'known error')} in the baseline`
      : count(amount('error'), 'error');
  return `${verdict}: ${errors}, ${count(amount('warning'), 'warning')}${advice}.`;
}
