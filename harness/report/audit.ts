import type { Audit } from '../model/audit.js';
import type { Report } from '../model/report.js';
import { written } from '../notation/written.js';
import { count } from '../text/messages.js';
import { titled } from './audit-gaps.js';
import { indent } from './findings.js';

const MOST_SKIPPED = 10;

/** What an audit found in the conversations. */
export function formatLogs(audit: Audit): string {
  const { contract, receipts, logs } = audit;
  if (!logs) return '';
  const { issued, delivered, sameTurn, byTool, byModel } = receipts;
  const formats = Object.entries(logs.formats).map(([format, amount]) => `${amount} ${format}`);
  const rows: [string, number, string?][] = [
    ['references issued', issued],
    ['delivered', delivered],
    ['in the same turn', sameTurn, logs.authorInferred > 0 ? `the author is inferred for ${logs.authorInferred}` : ''],
    ['  by the tool', byTool],
    ['  by the model', byModel],
    ['said twice', logs.saidTwice],
  ];
  const lines = rows.map(([label, amount, note]) =>
    `${label.padEnd(18)} ${String(amount).padStart(String(issued).length)}   ${note ?? ''}`.trimEnd(),
  );
  const heading = `${titled(contract, audit, 'logs')}: ${count(logs.conversations, 'conversation')} (${formats.join(', ')})`;
  return [heading, ...(logs.tools?.length ? lines : ['The contract has no receipts to count.']).map(indent)].join('\n');
}

export function formatSkipped({ skipped = [] }: Audit): string {
  if (skipped.length === 0) return '';
  const more = skipped.length > MOST_SKIPPED ? `, and ${skipped.length - MOST_SKIPPED} more` : '';
  return `Not read, as neither JSON nor CSV: ${skipped.slice(0, MOST_SKIPPED).join(', ')}${more}`;
}

export function formatJourneyCommand({ journeyCommand }: Audit): string {
  return journeyCommand ? `To turn a conversation that failed into a test:\n${indent(journeyCommand)}` : '';
}

/** An entry of a contract's `journeys`. All that is not the entry is a comment, so that the whole can be pasted. */
export function formatJourney({ steps, notes }: NonNullable<Report['journey']>): string {
  const comments = [
    'Paste this into `journeys`, and name it. Its personal values and free text are made up.',
    ...notes,
  ];
  const lines = steps.map((step) => `  ${written(step, 120, '  ', 2)},`);
  return [...comments.map((note) => `// ${note.replace(/\s+/g, ' ')}`), "'from a log': [", ...lines, '],\n'].join('\n');
}
