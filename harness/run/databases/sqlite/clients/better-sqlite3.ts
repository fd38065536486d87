// better-sqlite3, and libsql, which copies it and which @libsql/client is built on.
import { SqliteError, type Sqlite } from '../database.js';
import { TransactingConnection, numberOnly, SyncStatement, type Manner } from './statement.js';

const convert = numberOnly('SQLite3 can only bind numbers, strings, bigints, buffers, and null');

class BetterStatement extends SyncStatement {
  private plucks = false;

  get reader(): boolean {
    return this.shape.columns.length > 0;
  }

  get readonly(): boolean {
    return this.shape.isReadOnly;
  }

  raw(isRaw = true): this {
    if (!this.reader) throw new TypeError('The raw() method is only for statements that return data');
    this.isRaw = isRaw;
    return this;
  }

  pluck(plucks = true): this {
    this.plucks = plucks;
    return this;
  }

  safeIntegers(keepsBigInts = true): this {
    this.keepsBigInts = keepsBigInts;
    return this;
  }

  override all(...values: unknown[]): unknown[] {
    if (!this.reader) throw new TypeError('This statement does not return data. Use run() instead');
    return this.plucks
      ? this.rowsOf(this.result(values), true).map((row) => (row as unknown[])[0])
      : super.all(...values);
  }
}

export function betterSqlite3(sqlite: Sqlite, isLibsql = false): object {
  const manner: Manner = { convert: (value) => (value === undefined ? null : convert(value)), wantsAll: !isLibsql };
  class Better extends TransactingConnection {
    private keepsBigInts = false;

    prepare(sql: string): BetterStatement {
      return new BetterStatement(sqlite, sql, manner).safeIntegers(this.keepsBigInts);
    }

    pragma(text: string, { simple = false } = {}): unknown {
      const statement = this.prepare(`pragma ${text}`);
      const rows = statement.reader ? statement.pluck(simple).all() : (statement.run(), []);
      return simple ? rows[0] : rows;
    }

    defaultSafeIntegers(keepsBigInts = true): this {
      this.keepsBigInts = keepsBigInts;
      return this;
    }
  }
  // It may be called with `new` or without.
  function Database(): Better {
    return new Better(sqlite);
  }
  return Object.assign(Database, { prototype: Better.prototype, default: Database, Database, SqliteError });
}
