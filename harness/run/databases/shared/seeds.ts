import { textFor } from '../../../guess/client.js';
import { suggest } from '../../../guess/likely.js';
import { isObject } from '../../../json/values.js';
import type { Rows } from '../../../model/database.js';
import type { Json, JsonObject } from '../../../model/json.js';
import { messageOf } from '../../../text/messages.js';

export interface Column {
  name: string;
  /** As the engine names it. */
  type: string;
  /** It may not be null, and has no default. */
  isRequired: boolean;
  isKey: boolean;
  isUnique: boolean;
  refers?: { table: string; column: string } | null;
  /** A value that its enum or its check allows. */
  allowed?: string | null;
}

export type Catalog = Map<string, Column[]>;

export interface Seedable {
  catalog: Catalog;
  insert(table: string, row: JsonObject): void;
  /** The values of one column. */
  valuesIn(table: string, column: string): Json[];
}

/** The rows that a contract gives a table. */
export function rowsGiven(table: string, rows: Json): JsonObject[] {
  if (Array.isArray(rows) && rows.every(isObject)) return rows;
  throw new Error(`write ${table} as a list of rows.`);
}

/** A value for a column that must have one, in the `nth` row of a contract. */
export function placeholder(
  table: string,
  { name, type, allowed }: Pick<Column, 'name' | 'type' | 'allowed'>,
  nth: number,
): Json {
  if (allowed) return allowed;
  if (type.endsWith('[]')) return [];
  if (/uuid/i.test(type)) return `00000000-0000-4000-8000-${String(nth).padStart(12, '0')}`;
  if (/bool/i.test(type)) return false;
  if (/json/i.test(type)) return {};
  if (/date|timestamp/i.test(type)) return new Date().toISOString();
  if (/time|interval/i.test(type)) return '09:00';
  if (/int|numeric|real|double|decimal|float|money/i.test(type)) return nth;
  const text = textFor(name)?.replace(/-1$/, `-${nth}`) ?? `[${table}.${name}${nth > 1 ? ` ${nth}` : ''}]`;
  return text.slice(0, Number(/\((\d+)\)/.exec(type)?.[1] ?? Infinity));
}

/** Adds a contract's rows. A column that must have a value is given one, and a row that is referred to is made. */
export function seed(database: Seedable, rows: Rows): void {
  const waiting = new Map(Object.entries(rows));
  const counts = new Map<string, number>();
  const adding = new Set<string>();
  const add = (table: string, given: JsonObject): void => {
    const columns = database.catalog.get(table);
    if (!columns) throw new Error(`there is no table ${table}.${suggest(table, [...database.catalog.keys()])}`);
    const names = columns.map(({ name }) => name);
    const stray = Object.keys(given).find((name) => !names.includes(name));
    if (stray) throw new Error(`${table} has no column ${stray}.${suggest(stray, names)}`);
    const nth = counts.set(table, (counts.get(table) ?? 0) + 1).get(table)!;
    const row = { ...given };
    adding.add(table);
    for (const column of columns) {
      const { name, isRequired, refers } = column;
      if (refers && (isRequired || row[name]) && !adding.has(refers.table)) row[name] = parentKey(refers, row[name]);
      else if (isRequired) row[name] ??= placeholder(table, column, nth);
    }
    adding.delete(table);
    try {
      database.insert(table, row);
    } catch (error) {
      throw new Error(`${table} does not take a row: ${messageOf(error)}`, { cause: error });
    }
  };
  const addAll = (table: string): void => {
    const given = waiting.get(table);
    if (waiting.delete(table)) for (const row of rowsGiven(table, given!)) add(table, row);
  };
  const parentKey = ({ table, column }: NonNullable<Column['refers']>, wanted: Json | undefined): Json => {
    addAll(table);
    const find = (): Json | undefined =>
      database.valuesIn(table, column).find((value) => wanted === undefined || String(value) === String(wanted));
    if (find() === undefined) add(table, wanted === undefined ? {} : { [column]: wanted });
    return find() ?? null;
  };
  for (const table of Object.keys(rows)) addAll(table);
}
