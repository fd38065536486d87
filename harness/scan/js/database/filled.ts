// A column that no walk saw written may still be filled: by the schema, by an ORM's mapping, or by code that was not read.
import { mismatchedColumns, tableKey } from '../../../guess/columns.js';
import { firstOfEach } from '../../../json/lists.js';
import type { ColumnSite, Scan } from '../../../model/scan.js';
import { columnName } from '../../../notation/columns.js';
import { escapeRegExp } from '../../../text/patterns.js';
import type { Machine } from '../machine.js';
import { dataFiles, readText, sourceFiles } from '../source/disk.js';

// In these patterns, `COLUMN` stands for the column's name.
const BY_DEFAULT = /\bCOLUMN["`]?\s+(\([^)]*\)|[^,;()\n])*\b(default|generated|\w*serial|auto_?increment)\b/;
const BY_TRIGGER = /\bnew\.COLUMN\s*:?=|\brename\b[^;]*\bto\s+"?COLUMN\b/;
const BY_STATEMENT = /\b(insert\s+into|update|copy|view)\s[^]*\bCOLUMN\b|\binsert\s+into\s+\S+\s+(values|select)\b/;
const IN_PRISMA = /\bCOLUMN\s.*@(default|updatedAt|relation)|@map\("COLUMN"/;
const IN_SOURCE = [
  BY_DEFAULT,
  BY_TRIGGER,
  // A field of a model's schema.
  /\bCOLUMN: *(\{[^{}]*\bdefault:|\w+\(.*(\n\s*\..*)*\.\$?(default|onUpdate|generated))|(virtual\(|alias: *)['"]COLUMN['"]/,
  // A change to a row that may be saved later.
  /\.COLUMN(\.\w+)*(\.push\(| *(\?\?|\|\|)?=[^=])/,
  // An argument of a stored procedure.
  /\.rpc\([^;]*COLUMN\b/,
  // A client that renames every column.
  /postgres\.(camel|toCamel)|CamelCasePlugin|SnakeCaseMappers|camelcase-keys|pg-camelcase/,
];

function fillsIn(path: string, text: string, isScanned: boolean, { table, column }: ColumnSite): boolean {
  const has = ({ source }: RegExp, within = text): boolean =>
    new RegExp(source.split('COLUMN').join(escapeRegExp(column!)), 'i').test(within);
  const namesTable = (within: string): boolean => within.replaceAll('_', '').toLowerCase().includes(tableKey(table));
  if (isScanned) return IN_SOURCE.some((pattern) => has(pattern)) || (has(/rest\/v1/) && namesTable(text));
  if (path.endsWith('.prisma')) return has(IN_PRISMA);
  if (!path.endsWith('.sql')) return has(/\bCOLUMN\b/) && namesTable(text);
  return (
    has(BY_DEFAULT) || has(BY_TRIGGER) || text.split(';').some((each) => namesTable(each) && has(BY_STATEMENT, each))
  );
}

/** The columns, as `table.column`, that a tool seems to read by mistake and that something besides the listed writes may fill. */
export function filledColumns(machine: Machine, scan: Scan, root: string): string[] {
  const reads = firstOfEach(
    mismatchedColumns(scan).map(({ read }) => read),
    columnName,
  );
  if (reads.length === 0) return [];
  const runs = [...machine.runs, ...machine.definitions.flatMap(({ run }) => run ?? [])];
  const accesses = runs.flatMap(({ columns }) => columns);
  // An ORM's field may stand for a column of any name, so the two cannot be compared.
  const isMixed = ({ table }: ColumnSite): boolean =>
    new Set(accesses.filter((each) => tableKey(each.table) === tableKey(table)).map(({ isMapped }) => !isMapped)).size >
    1;
  const scanned = new Map([...machine.sources.scanned].map(({ fileName, text }) => [fileName, text]));
  const files = [...new Set([...scanned.keys(), ...sourceFiles(root), ...dataFiles(root)])].map((path) => ({
    path,
    text: scanned.get(path) ?? readText(path) ?? '',
  }));
  return reads
    .filter((site) => isMixed(site) || files.some(({ path, text }) => fillsIn(path, text, scanned.has(path), site)))
    .map(columnName);
}
