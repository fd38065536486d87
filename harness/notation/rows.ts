import { same } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import type { Gap, Rows } from '../model/database.js';
import type { Json } from '../model/json.js';
import type { RunRequest } from '../model/run.js';

/** A contract's rows with one more. For Redis, the table is a key, and the row is its value. */
export function withRow(rows: Rows, { database, table, row }: Gap['seeds'][number]): Rows {
  if (database === 'redis') return { ...rows, [table]: row };
  const held = (rows[table] ?? []) as Json[];
  return { ...rows, [table]: held.some((other) => same(other, row)) ? held : [...held, row] };
}

/** The same run, with these rows too. */
export function withSeeds({ databases }: Spec, request: RunRequest, seeds: Gap['seeds']): RunRequest {
  const rows = { ...request.rows };
  for (const seed of seeds)
    rows[seed.database] = withRow(rows[seed.database] ?? databases?.[seed.database]?.rows ?? {}, seed);
  return { ...request, rows };
}
