import { CannotCheck } from '../model/error.js';
import type { CheckError, Finding, Report } from '../model/report.js';
import { messageOf } from '../text/messages.js';
import { printable } from './printable.js';

export const EXIT_STATUS: Record<Report['status'], number> = { passed: 0, failed: 1, incomplete: 2 };

export function emptyReport(command: string): Report {
  return { version: 1, command, status: 'incomplete', errors: [], findings: [] };
}

export function toCheckError(error: unknown): CheckError {
  if (error instanceof CannotCheck) return { code: error.code, message: error.message };
  const detail = process.env.DESKCHECK_DEBUG
    ? (error as Error).stack
    : `${messageOf(error)}\nSet DESKCHECK_DEBUG=1 to see where.`;
  return { code: 'internal', message: `deskcheck itself failed: ${detail}` };
}

export function formatErrors({ errors }: Report): string {
  return errors.map(({ message }) => `${printable(message)}\n`).join('\n');
}

export function isNewError({ severity, known }: Finding): boolean {
  return severity === 'error' && !known;
}

function withStatus(report: Report): Report {
  const hasFailed = report.findings.some(isNewError);
  return { ...report, status: report.errors.length > 0 ? 'incomplete' : hasFailed ? 'failed' : 'passed' };
}

/** Does a command's work on a fresh report. What it throws becomes one of the report's errors. */
export async function reporting(command: string, work: (report: Report) => Promise<void>): Promise<Report> {
  const report = emptyReport(command);
  await work(report).catch((error: unknown) => report.errors.push(toCheckError(error)));
  return withStatus(report);
}
