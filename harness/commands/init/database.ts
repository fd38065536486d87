import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const STAND_IN = './fake-database.ts';

const SHARED = `const tables: Record<string, unknown[]> = {};

/** Is given the rows of every table after each INSERT, so that a contract can name a table as the package. */
export function inserted(rows: typeof tables): unknown {
  return rows;
}

/** The database is empty. Return here the rows that your tools look up. */
function rowsFor(query: string | Record<string, unknown>, given?: unknown): Record<string, unknown>[] {
  const sql = String(typeof query === 'string' ? query : (query.text ?? query.sql));
  const values = given ?? (typeof query === 'string' ? [] : query.values);
  const table = /\\binsert\\s+(?:ignore\\s+)?into\\s+(?:[^\\s.(]+\\.)?\\W?(\\w+)/i.exec(sql)?.[1];
  if (table === undefined) return [];
  (tables[table] ??= []).push({ sql, values });
  inserted(tables);
  return [{ id: 1 }];
}

const nothing = async (): Promise<void> => {};
`;

/** For each driver, the part of its interface that agents use. */
const DRIVERS: Record<string, string> = {
  pg: `export class Client {
  query = async (...args: Parameters<typeof rowsFor>) => {
    const rows = rowsFor(...args);
    return { rows, rowCount: rows.length };
  };
  connect = async () => this;
  on = () => this;
  release = nothing;
  end = nothing;
}

export class Pool extends Client {}
export class DatabaseError extends Error {}
export const types = { builtins: {}, setTypeParser: nothing };
export default { Client, Pool, DatabaseError, types };
`,
  'mysql2/promise': `class Connection {
  query = async (...args: Parameters<typeof rowsFor>) => {
    const rows = rowsFor(...args);
    return [Object.assign(rows, { insertId: rows[0]?.id, affectedRows: rows.length }), []];
  };
  execute = this.query;
  getConnection = async () => this;
  on = () => this;
  beginTransaction = nothing;
  commit = nothing;
  rollback = nothing;
  release = nothing;
  end = nothing;
}

export const createPool = () => new Connection();
export const createConnection = async () => new Connection();
export default { createPool, createConnection };
`,
};

/** A module to use in place of a SQL driver, whose sockets a run would refuse. */
export interface StandIn {
  driver: string;
  text: string;
}

export function standInFor(sources: string[]): StandIn | undefined {
  const imports = (name: string): RegExp =>
    new RegExp(String.raw`(?:\bimport\s+(?!type\b)[^;'"]*|\b(?:require|import)\(\s*)['"]${name}['"]`);
  const driver = Object.keys(DRIVERS).find((name) => sources.some((source) => imports(name).test(source)));
  if (driver === undefined) return undefined;
  return { driver, text: `// Stands in for ${driver} when deskcheck runs the tools.\n\n${SHARED}\n${DRIVERS[driver]}` };
}

/** Lends the stand-in as a file outside the project, where nothing is written until the draft is whole. */
export async function withFile<T>({ text }: StandIn, use: (file: string) => Promise<T>): Promise<T> {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'deskcheck-')));
  try {
    writeFileSync(join(dir, STAND_IN), text);
    return await use(join(dir, STAND_IN));
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
