import type { InitVerdict, Report } from '../model/report.js';
import { at, columns } from '../rules/shared/places.js';
import { count } from '../text/messages.js';
import { formatFindings, indent, type Look } from './findings.js';
import { printable } from './printable.js';

const LONGEST_PAYLOAD = 400;

const section = (title: string, lines: string[]): string =>
  lines.length > 0 ? [title, ...lines.map(indent)].join('\n') : '';

function formatSent({ to, at: place, payload }: InitVerdict['sent'][number]): string {
  const text = JSON.stringify(payload).replace(/(\\n|\s)+/g, ' ');
  return `${columns(to, at(place))}\n${indent(text.length > LONGEST_PAYLOAD ? `${text.slice(0, LONGEST_PAYLOAD)}…` : text)}`;
}

function lastLine({ findings }: InitVerdict): string {
  const amount = (severity: string): number => findings.filter((finding) => finding.severity === severity).length;
  const isUnknown = findings.some(({ rule }) => rule === 'handoff-unknown' || rule === 'fact-unknown');
  const verdict = amount('error') > 0 ? 'failed' : isUnknown ? 'not all is known' : 'passed';
  return `Verdict on the drafted journey: ${verdict}, with ${count(amount('error'), 'error')} and ${count(amount('warning'), 'warning')}.`;
}

export function formatInit({ init }: Report, look: Look): string {
  const { found, written, kept, next, verdict } = init!;
  const { sent = [], standIns = [], findings = [], staysInside } = verdict ?? {};
  const shown = findings.filter(({ severity, rule }) => severity !== 'advice' || rule === 'run-guessed');
  const blocks = [
    section('Found', [...found, ...(standIns.length > 0 ? [`stood in for: ${standIns.join(', ')}`] : [])]),
    [...written.map((file) => `Wrote ${file}`), ...kept.map((file) => `Left ${file} as it is`)].join('\n'),
    section(
      'Next',
      next.map((step, index) => `${index + 1}. ${step}`),
    ),
    section(
      staysInside ? 'Nothing left the process. The transfer only added to a variable' : 'The transfer sent',
      sent.map(formatSent),
    ),
  ].map(printable);
  return `${[...blocks, ...formatFindings(shown, look), verdict && lastLine(verdict)].filter(Boolean).join('\n\n')}\n`;
}
