import type { PreparedStatement, Sqlite3Static } from '@sqlite.org/sqlite-wasm';

/** An integer is a bigint, and any other number is a real. */
export type Value = null | string | number | bigint | Uint8Array;

/** Runs a statement to its end. */
export function rowsOf({ capi }: Sqlite3Static, statement: PreparedStatement, values: Value[]): Value[][] {
  for (const [at, value] of values.entries()) {
    if (typeof value === 'number') capi.sqlite3_bind_double(statement, at + 1, value);
    else statement.bind(at + 1, value);
  }
  const valueAt = (_: unknown, at: number): Value =>
    capi.sqlite3_column_type(statement, at) === capi.SQLITE_INTEGER
      ? BigInt(statement.get(at) as number)
      : (statement.get(at) as Value);
  const rows: Value[][] = [];
  while (statement.step()) rows.push(Array.from({ length: statement.columnCount }, valueAt));
  return rows;
}
