import { same } from '../json/values.js';
import type { Gap, Rows } from '../model/database.js';
import type { Json } from '../model/json.js';

/** A contract's rows with one more. For Redis, the table is a key, and the row is its value. */
export function withRow(rows: Rows, { database, table, row }: Gap['seeds'][number]): Rows {
  if (database === 'redis') return { ...rows, [table]: row };
  const held = (rows[table] ?? []) as Json[];
  return { ...rows, [table]: held.some((other) => same(other, row)) ? held : [...held, row] };
}
