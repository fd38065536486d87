import type { ColumnSite, Scan, Tables } from '../model/scan.js';

/** How a report names a column: `leads.email`, or `leads.*` for a whole row or for columns that are not spelt. */
export const columnName = ({ table, column }: Pick<ColumnSite, 'table' | 'column'>): string =>
  `${table}.${column ?? '*'}`;

/** The writes or the reads of all the project's code. */
export const columnSites = (
  { tools, outsideTables }: Pick<Scan, 'tools' | 'outsideTables'>,
  kind: keyof Tables,
): ColumnSite[] => [...tools.map(({ tables }) => tables), outsideTables].flatMap((tables) => tables?.[kind] ?? []);
