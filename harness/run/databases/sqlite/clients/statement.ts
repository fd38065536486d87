// What SQLite's clients have in common.
import { partOf } from '../../../child/stand-ins/stand-in.js';
import type { Result, Shape, Sqlite } from '../database.js';
import type { Value } from '../values.js';

type Action = (...given: unknown[]) => unknown;

/** How one client takes its values. */
export interface Manner {
  /** What it makes of a value that SQLite has no type for, or of a number. It throws if it takes none. */
  convert(value: unknown): unknown;
  /** It throws unless each parameter is given a value. */
  wantsAll?: boolean;
}

const isValue = (value: unknown): boolean =>
  value === null ||
  typeof value === 'string' ||
  typeof value === 'bigint' ||
  value instanceof Uint8Array ||
  partOf(value) !== undefined;

export class Statement {
  protected readonly shape: Shape;
  protected isRaw = false;
  protected keepsBigInts = false;

  constructor(
    private readonly sqlite: Sqlite,
    readonly source: string,
    private readonly manner: Manner,
  ) {
    this.shape = sqlite.shapeOf(source);
  }

  /** Values come one by one or in lists, and named ones in an object, with their signs or without. */
  protected execute(given: unknown[]): Result {
    const { convert, wantsAll } = this.manner;
    const isNamed = (value: unknown): boolean =>
      typeof value === 'object' && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));
    const named = given.find(isNamed) as Record<string, unknown> | undefined;
    const listed = given
      .filter((value) => value !== named || !named)
      .flatMap((value) => (Array.isArray(value) ? value : [value]));
    const values = this.shape.parameters.map((name) => {
      const key = named && name && [name, name.slice(1)].find((each) => Object.hasOwn(named, each));
      if (key) return named[key];
      if (listed.length > 0 && !(named && name)) return listed.shift();
      if (!wantsAll) return null;
      throw new RangeError(
        name ? `Missing named parameter "${name.slice(1)}"` : 'Too few parameter values were provided',
      );
    });
    if (listed.length > 0) throw new RangeError('Too many parameter values were provided');
    return this.sqlite.run(
      this.source,
      values.map((value) => (isValue(value) ? value : convert(value))),
    );
  }

  protected shown(value: Value): unknown {
    if (value instanceof Uint8Array) return Buffer.from(value);
    return typeof value === 'bigint' && !this.keepsBigInts ? Number(value) : value;
  }

  protected rowsOf({ rows }: Result, isRaw = this.isRaw): unknown[] {
    const lists = rows.map((row) => row.map((value) => this.shown(value)));
    return isRaw
      ? lists
      : lists.map((row) => Object.fromEntries(this.shape.columns.map(({ name }, at) => [name, row[at]])));
  }
}

/** A statement of a client that answers at once. */
export class SyncStatement extends Statement {
  private bound: unknown[] = [];

  bind(...values: unknown[]): this {
    this.bound = values;
    return this;
  }

  run(...values: unknown[]): object {
    const { changes, lastRowid } = this.result(values);
    return { changes: this.shape.isReadOnly ? 0 : changes, lastInsertRowid: this.shown(lastRowid) };
  }

  all(...values: unknown[]): unknown[] {
    return this.rowsOf(this.result(values));
  }

  get(...values: unknown[]): unknown {
    return this.all(...values)[0];
  }

  iterate(...values: unknown[]): Iterator<unknown> {
    return this.all(...values).values();
  }

  columns(): object[] {
    return this.shape.columns.map((column) => ({ ...column, database: column.table && 'main' }));
  }

  protected result(values: unknown[]): Result {
    return this.execute(values.length > 0 ? values : this.bound);
  }
}

/** Runs an action in a transaction, or in a savepoint if one is open. */
export function inTransaction<T>(sqlite: Sqlite, action: () => T): T {
  const isNested = sqlite.isInTransaction;
  sqlite.run(isNested ? 'savepoint nested' : 'begin');
  try {
    const result = action();
    sqlite.run(isNested ? 'release nested' : 'commit');
    return result;
  } catch (error) {
    if (sqlite.isInTransaction) sqlite.runAll(isNested ? 'rollback to nested; release nested' : 'rollback');
    throw error;
  }
}

/** A connection of a client that answers at once. Closing it closes nothing, as the others share its database. */
export class Connection {
  readonly open = true;
  readonly isOpen = true;

  constructor(protected readonly sqlite: Sqlite) {}

  get inTransaction(): boolean {
    return this.sqlite.isInTransaction;
  }

  exec(script: string): this {
    this.sqlite.runAll(script);
    return this;
  }

  function(name: string, ...rest: unknown[]): this {
    this.sqlite.db.createFunction(name, (_, ...values) => (rest.at(-1) as Action)(...values) as Value, { arity: -1 });
    return this;
  }

  /** What needs the extension then fails, and is unknown. */
  loadExtension(): void {}

  close(): void {}
}

/** better-sqlite3's, which Bun's is modelled on. */
export class TransactingConnection extends Connection {
  transaction(action: Action): Action {
    const { sqlite } = this;
    function run(this: unknown, ...given: unknown[]): unknown {
      return inTransaction(sqlite, () => {
        const result = action.apply(this, given);
        if (result instanceof Promise) throw new TypeError('Transaction function cannot return a promise');
        return result;
      });
    }
    return Object.assign(run, { default: run, deferred: run, immediate: run, exclusive: run });
  }
}

export function numberOnly(message: string): Manner['convert'] {
  return (value) => {
    if (typeof value === 'number') return value;
    throw new TypeError(message);
  };
}
