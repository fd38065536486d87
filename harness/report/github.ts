import type { Finding, Report } from '../model/report.js';
import { count } from '../text/messages.js';
import { contextOf, indent } from './findings.js';
import { printable } from './printable.js';
import { formatSummary } from './summary.js';
import { withSurvivorsJoined } from './survivors.js';

interface Annotation {
  level: string;
  title: string;
  message: string;
  file?: string;
  line?: number;
}

const LEVELS = { error: 'error', warning: 'warning', advice: 'notice' };

/** GitHub shows this many of a step's annotations at each level, and drops the others without a word. */
const MOST_SHOWN = 10;

/** The lowest comes first: a secret, then a cause, then what follows from one, then a stored file that is behind. */
function rankOf({ rule, severity, causedBy }: Finding): number {
  if (severity === 'advice') return 4;
  if (/^(secret|credential)-/.test(rule)) return 0;
  if (/-(stale|unapproved)$/.test(rule)) return 3;
  return causedBy ? 2 : 1;
}

function escaped(text: string, special: RegExp): string {
  return printable(text).replace(special, encodeURIComponent);
}

function command({ level, file, line, title, message }: Annotation): string {
  const pairs = Object.entries({ file, line, title }).flatMap(([key, value]) =>
    value ? `${key}=${escaped(String(value), /[%\n:,]/g)}` : [],
  );
  return `::${level} ${pairs.join(',')}::${escaped(message, /[%\n]/g)}`;
}

function logged({ level, file, line, title, message }: Annotation): string {
  return printable(`${`${level} ${title}  ${[file, line].filter(Boolean).join(':')}`.trimEnd()}\n${indent(message)}`);
}

/** One level's lines. If there are too many, the last annotation says so, and the rest are text in the log. */
function withinLimit(annotations: Annotation[]): string[] {
  if (annotations.length <= MOST_SHOWN) return annotations.map(command);
  const [shown, cut] = [annotations.slice(0, MOST_SHOWN - 1), annotations.slice(MOST_SHOWN - 1)];
  const { level } = cut[0]!;
  const title = count(cut.length, `more ${level}`);
  const message = `GitHub shows only ${MOST_SHOWN} ${level}s of a step. The other ${cut.length} are in this step's log.`;
  return [...[...shown, { level, title, message }].map(command), ...cut.map(logged)];
}

/** Workflow commands, which GitHub Actions shows at their lines in a pull request. */
export function toGithub(report: Report, pathOf: (file: string) => string, showsAdvice = false): string {
  const findings = withSurvivorsJoined(report)
    .filter(({ severity }) => showsAdvice || severity !== 'advice')
    .sort((a, b) => rankOf(a) - rankOf(b));
  const annotations: Annotation[] = [
    ...report.errors.map(({ code, contract, message }) => ({
      level: 'error',
      title: `Could not check${contract ? ` ${contract}` : ''} (${code})`,
      message,
    })),
    ...(report.passedOver ?? []).map((file) => ({
      level: 'notice',
      file: pathOf(file),
      title: 'Passed over',
      message: 'It names no agent, so it was not run.',
    })),
    ...findings.map((finding) => {
      const { severity, rule, file, line, known, message } = finding;
      const title = [known && 'known', rule, finding.contract && `in ${contextOf(finding)}`].filter(Boolean).join(' ');
      return { level: known ? 'notice' : LEVELS[severity], file: file && pathOf(file), line, title, message };
    }),
  ];
  const lines = Object.values(LEVELS).flatMap((level) => withinLimit(annotations.filter((one) => one.level === level)));
  return `${[...lines, formatSummary(report, showsAdvice)].join('\n')}\n`;
}
