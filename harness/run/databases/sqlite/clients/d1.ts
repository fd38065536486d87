// The binding that Cloudflare gives a Worker.
import { statementsIn } from '../../../../notation/sql.js';
import { SqliteError, type Sqlite } from '../database.js';
import { inTransaction, Statement } from './statement.js';

interface Answer {
  success: true;
  results: unknown[];
  meta: object;
}

function convert(value: unknown): unknown {
  if (typeof value === 'boolean' || typeof value === 'number') return Number(value);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw new Error(`D1_TYPE_ERROR: Type '${typeof value}' not supported for value '${String(value)}'`);
}

async function answered<T>(action: () => T): Promise<T> {
  try {
    return action();
  } catch (error) {
    throw error instanceof SqliteError
      ? new Error(`D1_ERROR: ${error.message}: SQLITE_${error.code.split('_')[1]}`, { cause: error })
      : error;
  }
}

class Query extends Statement {
  answer(values: unknown[], isRaw: boolean): Answer & { names: string[] } {
    // A list is one value to D1, and no list of values.
    const result = this.execute([values]);
    const changes = this.shape.isReadOnly ? 0 : result.changes;
    const meta = {
      changes,
      last_row_id: Number(result.lastRowid),
      changed_db: changes > 0,
      rows_written: changes,
      duration: 0,
    };
    return {
      success: true,
      results: this.rowsOf(result, isRaw),
      meta,
      names: this.shape.columns.map(({ name }) => name),
    };
  }
}

/** Its SQL is not looked at until it is run. */
class Prepared {
  constructor(
    private readonly sqlite: Sqlite,
    private readonly sql: string,
    private readonly values: unknown[] = [],
  ) {}

  bind(...values: unknown[]): Prepared {
    if (values.includes(undefined)) convert(undefined);
    return new Prepared(this.sqlite, this.sql, values);
  }

  now(): Answer {
    const { success, results, meta } = this.query().answer(this.values, false);
    return { success, results, meta };
  }

  all(): Promise<Answer> {
    return answered(() => this.now());
  }

  run(): Promise<Answer> {
    return this.all();
  }

  async first(column?: string): Promise<unknown> {
    const [row] = (await this.all()).results as Record<string, unknown>[];
    return (column === undefined ? row : row?.[column]) ?? null;
  }

  async raw({ columnNames = false } = {}): Promise<unknown[]> {
    const { results, names } = await answered(() => this.query().answer(this.values, true));
    return columnNames ? [names, ...results] : results;
  }

  private query(): Query {
    return new Query(this.sqlite, this.sql, { convert, wantsAll: true });
  }
}

export function d1(sqlite: Sqlite): object {
  const binding = {
    prepare: (sql: string) => new Prepared(sqlite, sql),
    batch: (all: Prepared[]) => answered(() => inTransaction(sqlite, () => all.map((each) => each.now()))),
    exec: (script: string) =>
      answered(() => (sqlite.runAll(script), { count: statementsIn(script).length, duration: 0 })),
    withSession: (): object => binding,
  };
  return binding;
}
