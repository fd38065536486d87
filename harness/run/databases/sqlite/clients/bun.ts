import { SqliteError, type Sqlite } from '../database.js';
import { TransactingConnection, SyncStatement } from './statement.js';

function convert(value: unknown): unknown {
  if (value === undefined) return null;
  if (typeof value === 'boolean' || Number.isSafeInteger(value)) return BigInt(value as number);
  if (typeof value === 'number') return value;
  throw new TypeError('Binding expected string, TypedArray, boolean, number, bigint or null');
}

class BunStatement extends SyncStatement {
  get columnNames(): string[] {
    return this.shape.columns.map(({ name }) => name);
  }

  override get(...values: unknown[]): unknown {
    return super.get(...values) ?? null;
  }

  values(...values: unknown[]): unknown[] {
    return this.rowsOf(this.result(values), true);
  }

  finalize(): void {}
}

export function bunSqlite(sqlite: Sqlite): object {
  class Database extends TransactingConnection {
    constructor() {
      super(sqlite);
    }

    static open(): Database {
      return new Database();
    }

    prepare(sql: string, ...values: unknown[]): BunStatement {
      return new BunStatement(sqlite, sql, { convert }).bind(...values);
    }

    query(sql: string): BunStatement {
      return this.prepare(sql);
    }

    run(sql: string, ...values: unknown[]): object {
      if (values.length > 0) return this.prepare(sql).run(...values);
      sqlite.runAll(sql);
      return this.prepare('select changes() as changes, last_insert_rowid() as lastInsertRowid').get() as object;
    }

    override exec(sql: string, ...values: unknown[]): this {
      this.run(sql, ...values);
      return this;
    }
  }
  return { Database, SQLiteError: SqliteError, default: Database };
}
