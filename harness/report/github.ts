import type { Report } from '../model/report.js';
import { contextOf } from './findings.js';
import { printable } from './printable.js';
import { formatSummary } from './summary.js';
import { withSurvivorsJoined } from './survivors.js';

const LEVELS = { error: 'error', warning: 'warning', advice: 'notice' };

function escaped(text: string, special: RegExp): string {
  return printable(text).replace(special, encodeURIComponent);
}

function command(level: string, properties: Record<string, string | number | undefined>, message: string): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value ? `${key}=${escaped(String(value), /[%\n:,]/g)}` : [],
  );
  return `::${level} ${pairs.join(',')}::${escaped(message, /[%\n]/g)}`;
}

/** Workflow commands, which GitHub Actions shows at their lines in a pull request. */
export function toGithub(report: Report, pathOf: (file: string) => string, showsAdvice = false): string {
  const findings = withSurvivorsJoined(report).filter(({ severity }) => showsAdvice || severity !== 'advice');
  const lines = [
    ...report.errors.map(({ code, contract, message }) =>
      command('error', { title: `Could not check${contract ? ` ${contract}` : ''} (${code})` }, message),
    ),
    ...(report.passedOver ?? []).map((file) =>
      command('notice', { file: pathOf(file), title: 'Passed over' }, 'It names no agent, so it was not run.'),
    ),
    ...findings.map((finding) => {
      const { severity, rule, file, line, known, message } = finding;
      const title = [known && 'known', rule, finding.contract && `in ${contextOf(finding)}`].filter(Boolean).join(' ');
      return command(known ? 'notice' : LEVELS[severity], { file: file && pathOf(file), line, title }, message);
    }),
    formatSummary(report, showsAdvice),
  ];
  return `${lines.join('\n')}\n`;
}
