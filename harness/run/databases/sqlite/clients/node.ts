import type { Sqlite } from '../database.js';
import { Connection, numberOnly, SyncStatement } from './statement.js';

const convert = numberOnly('Provided value cannot be bound to SQLite parameter.');

class StatementSync extends SyncStatement {
  setReadBigInts(keepsBigInts: boolean): void {
    this.keepsBigInts = keepsBigInts;
  }

  setReturnArrays(isRaw: boolean): void {
    this.isRaw = isRaw;
  }

  setAllowBareNamedParameters(): void {}

  setAllowUnknownNamedParameters(): void {}
}

export function nodeSqlite(sqlite: Sqlite): object {
  class DatabaseSync extends Connection {
    constructor() {
      super(sqlite);
    }

    get isTransaction(): boolean {
      return this.inTransaction;
    }

    prepare(sql: string): StatementSync {
      return new StatementSync(sqlite, sql, { convert });
    }
  }
  return { DatabaseSync, StatementSync, default: { DatabaseSync, StatementSync } };
}
