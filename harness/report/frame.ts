import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Finding, Report } from '../model/report.js';
import { readText } from '../system/files.js';
import type { Paint } from './colour.js';
import { MASK, maskedLines } from './masked-source.js';
import { printable } from './printable.js';

/** Logs, fixtures and configuration are all values, so only code is shown. */
const CODE = /\.([cm]?[jt]s|py)$/;
const LARGEST_FILE = 1_000_000;
const WIDEST = 110;
/** A longer line was not written by hand, and its start says nothing of the finding. */
const MINIFIED = 1000;

/** The keys, tools and ids that the report gives anyway. No other string of the source is shown. */
function namesIn({ findings, scan, contracts = [] }: Report): Set<string> {
  const names = [
    ...findings.flatMap(({ fact, facts = [], question, wording, message }) => [
      ...[fact, ...facts].flatMap((name) => (name ? [name, ...name.split(/[.()]/)] : [])),
      question,
      wording,
      ...(message.match(/\b[a-z]+(?:_[a-z]+|[A-Z][a-z]+)+\b/g) ?? []),
    ]),
    ...(scan?.tools ?? []).flatMap(({ name, reads, writes }) => [name, ...[...reads, ...writes].map(({ key }) => key)]),
    ...contracts.flatMap(({ exploration }) => exploration?.tools.map(({ name }) => name) ?? []),
  ];
  return new Set(names.filter((name) => typeof name === 'string'));
}

function linesOf(file: string, names: Set<string>): string[] {
  try {
    const stat = statSync(file);
    if (!stat.isFile() || stat.size > LARGEST_FILE) return [];
    return maskedLines(readText(file), file.endsWith('.py'), (text) => names.has(text));
  } catch {
    // The finding stands without its source.
    return [];
  }
}

export interface FrameOptions {
  cwd: string;
  paint: Paint;
  /** Hides the secrets that the runs saw, should one be spelt as a name. */
  redact(text: string): string;
}

/** Gives a finding's line of source between its neighbours, with every value masked. Each file is read once. */
export function framer(report: Report, { cwd, paint, redact }: FrameOptions): (finding: Finding) => string | undefined {
  const files = new Map<string, string[]>();
  let names: Set<string> | undefined;
  return ({ file, line, severity }) => {
    if (!file || !line || !CODE.test(file)) return undefined;
    if (!files.has(file)) files.set(file, linesOf(resolve(cwd, file), (names ??= namesIn(report))));
    const rows = [line - 1, line, line + 1]
      .map((number) => ({ number, text: files.get(file)![number - 1]?.replaceAll('\t', '  ').trimEnd() ?? '' }))
      .filter(({ text }) => text !== '' && text.length <= MINIFIED);
    if (!rows.some(({ number }) => number === line)) return undefined;
    const margin = Math.min(...rows.map(({ text }) => text.search(/\S/)));
    const width = String(rows.at(-1)!.number).length;
    return rows
      .map(({ number, text }) => {
        const chars = [...redact(text.slice(margin))];
        const shown = printable(chars.slice(0, WIDEST).join('') + (chars.length > WIDEST ? MASK : ''));
        const gutter = `${String(number).padStart(width)} |`;
        return number === line
          ? `  ${paint(severity, '>')} ${gutter} ${shown}`
          : `    ${paint('faint', `${gutter} ${shown}`)}`;
      })
      .join('\n');
  };
}
