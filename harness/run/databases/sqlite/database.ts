// The one SQLite database that every client opens, whatever file it names.
import type { Database, PreparedStatement, Sqlite3Static } from '@sqlite.org/sqlite-wasm';
import type { Rows } from '../../../model/database.js';
import type { Json, JsonObject } from '../../../model/json.js';
import { changesTheSchema, literalOf, quoteName, statementsIn } from '../../../notation/sql.js';
import { partOf } from '../../child/stand-ins/stand-in.js';
import type { Declarations } from '../shared/inferred.js';
import type { Change, Host } from '../shared/kind.js';
import { applyAll } from '../shared/schema-statements.js';
import { seed } from '../shared/seeds.js';
import { Statements } from '../shared/statements.js';
import { catalogOf } from './catalog.js';
import { rowsOf, type Value } from './values.js';

export interface Shape {
  columns: { name: string; type: string | null; table: string | null; column: string | null }[];
  /** Each with its `$`, `:` or `@`, or `null` for a `?`. */
  parameters: (string | null)[];
  isReadOnly: boolean;
}

export interface Result {
  rows: Value[][];
  changes: number;
  lastRowid: bigint;
}

export class SqliteError extends Error {
  override name = 'SqliteError';

  constructor(
    message: string,
    readonly code: string,
    readonly rawCode = 1,
  ) {
    super(message);
  }
}

const DECLARED: Declarations = {
  ...{ text: 'text', number: 'numeric', boolean: 'integer', json: 'text', time: 'text' },
  numberId: 'integer primary key',
  textId: 'text primary key default (lower(hex(randomblob(16))))',
  now: 'text default current_timestamp',
};
const SAVEPOINT = /^\s*(savepoint|release|rollback)\b(?:\s+(?:transaction|to|savepoint)\b)*\s*([^;]*)/i;

const toJson = (value: unknown): Json =>
  typeof value === 'bigint'
    ? Number(value)
    : value instanceof Uint8Array
      ? Buffer.from(value).toString('base64')
      : (value as Json);

const withoutCode = (message: string): string => message.replace(/^.*sqlite3 result code \d+: /, '');

export class Sqlite {
  readonly statements: Statements;
  readonly db: Database;
  private image: Uint8Array | undefined;
  private baseline: Statements['catalog'] = new Map();
  private baseVersion: unknown;
  /** For the tables that a run starts with: the shape of each statement, and the definitions that change nothing. */
  private readonly shapes = new Map<string, Shape>();
  private readonly idle = new Set<string>();
  private written: [table: string, before?: Json[], after?: Json[]][] = [];
  /** The changes of the transaction that is open, and how many there were at each savepoint. */
  private pending: Change[] = [];
  private savepoints: [name: string, count: number][] = [];

  constructor(
    private readonly sqlite3: Sqlite3Static,
    private readonly host: Host,
  ) {
    this.statements = new Statements(host, false);
    this.db = new sqlite3.oo1.DB(':memory:');
    this.makeRepeatable();
    this.watch();
  }

  get isInTransaction(): boolean {
    return this.sqlite3.capi.sqlite3_get_autocommit(this.db.pointer!) === 0;
  }

  private get isUnchanged(): boolean {
    return this.statements.catalog === this.baseline;
  }

  /** Applies statements, and keeps what they leave as the start of every run. Gives the first that failed. */
  apply(statements: string[], image = this.image): string | undefined {
    this.load(image);
    this.db.exec('pragma foreign_keys = off');
    const kept = statements.filter(
      (statement) => !/^(begin|commit|end|rollback|pragma|attach|vacuum)\b/i.test(statement),
    );
    // A database with no page cannot be exported.
    const failure = applyAll(
      ['create table if not exists deskcheck (id)', 'drop table deskcheck', ...kept],
      (statement) => this.db.exec(statement),
    );
    this.baseline = this.statements.catalog = catalogOf(this.db);
    this.baseVersion = this.db.selectValue('pragma schema_version');
    this.shapes.clear();
    this.idle.clear();
    this.image = this.sqlite3.capi.sqlite3_js_db_export(this.db);
    return failure && withoutCode(failure);
  }

  reset(rows: Rows): void {
    const { inferred } = this.statements;
    this.statements.catalog = this.baseline;
    this.statements.inferFrom(rows);
    if (inferred.isBehind) {
      const { creates, constraints } = inferred.definitions(DECLARED);
      const indexes = constraints.map(
        ([table, list], at) => `create unique index "key ${at}" on ${quoteName(table)} ${list.replace('unique', '')}`,
      );
      this.apply([
        ...inferred.names.map((table) => `drop table if exists ${quoteName(table)}`),
        ...creates,
        ...indexes,
      ]);
    }
    this.load(this.image);
    const insert = (table: string, row: JsonObject): void => {
      const values = `(${Object.keys(row).map(quoteName).join()}) values (${Object.values(row).map(literalOf).join()})`;
      this.run(`insert into ${quoteName(table)} ${Object.keys(row).length > 0 ? values : 'default values'}`);
    };
    const valuesIn = (table: string, column: string): Json[] =>
      this.db.selectValues(`select ${quoteName(column)} from ${quoteName(table)}`).map(toJson);
    this.db.exec('pragma foreign_keys = on');
    seed({ catalog: this.statements.catalog, insert, valuesIn }, rows);
  }

  amend({ table, after, keyColumns }: Change, column: string, value: Json): void {
    const keys = keyColumns.length > 0 ? keyColumns : Object.keys(after!);
    const isSame = keys.map((key) => `${quoteName(key)} is ${literalOf(after![key])}`).join(' and ');
    this.db.exec(`update ${quoteName(table)} set ${quoteName(column)} = ${literalOf(value)} where ${isSame}`);
    this.written = [];
  }

  shapeOf(sql: string): Shape {
    const { capi } = this.sqlite3;
    if (this.isUnchanged && this.shapes.has(sql)) return this.shapes.get(sql)!;
    const shape = this.using(sql, (statement): Shape => ({
      columns: Array.from({ length: statement.columnCount }, (_, at) => ({
        name: statement.getColumnName(at),
        type: capi.sqlite3_column_decltype(statement, at),
        table: capi.sqlite3_column_table_name(statement, at),
        column: capi.sqlite3_column_origin_name(statement, at),
      })),
      parameters: Array.from({ length: statement.parameterCount }, (_, at) =>
        capi.sqlite3_bind_parameter_name(statement, at + 1),
      ),
      isReadOnly: capi.sqlite3_stmt_readonly(statement) !== 0,
    }));
    if (shape && this.isUnchanged) this.shapes.set(sql, shape);
    return shape ?? { columns: [], parameters: [], isReadOnly: false };
  }

  runAll(script: string): void {
    if (this.isUnchanged && this.idle.has(script)) return;
    const statements = statementsIn(script);
    for (const statement of statements) this.run(statement);
    if (this.isUnchanged && statements.every((each) => /^create(?! temp)/i.test(each))) this.idle.add(script);
  }

  /** A stand-in is bound as its text, as it would be sent anywhere else. */
  run(sql: string, given: unknown[] = []): Result {
    const { capi } = this.sqlite3;
    const isWatched = this.host.outage() !== undefined && /^\s*(insert|update|replace|with)\b/i.test(sql);
    if (isWatched) this.db.exec('savepoint deskcheck');
    const values = given.map((value) => (partOf(value) ? String(value) : (value as Value)));
    try {
      const [rows = [], expanded = sql] =
        this.using(
          sql,
          (statement) => [rowsOf(this.sqlite3, statement, values), capi.sqlite3_expanded_sql(statement)] as const,
        ) ?? [];
      const result = { rows, changes: this.db.changes(), lastRowid: BigInt(capi.sqlite3_last_insert_rowid(this.db)) };
      if (/^\s*(select|with|update)\b/i.test(sql))
        this.statements.ran(expanded, /^\s*update/i.test(sql) ? result.changes : rows.length);
      this.take(sql);
      return result;
    } finally {
      this.written = [];
      if (isWatched) this.db.exec('release deskcheck');
      if (!this.isInTransaction) for (const change of this.pending.splice(0)) this.host.changed(change);
    }
  }

  /** Adds a statement's changes to those of its transaction, unless the run is to refuse one. */
  private take(sql: string): void {
    if (changesTheSchema(sql) && this.db.selectValue('pragma schema_version') !== this.baseVersion)
      this.statements.catalog = catalogOf(this.db);
    const [, verb, name = ''] = SAVEPOINT.exec(sql.toLowerCase()) ?? [];
    const at = this.savepoints.findLastIndex(([other]) => other === name.trim());
    if (verb === 'savepoint') this.savepoints.push([name.trim(), this.pending.length]);
    else if (verb === 'release') this.savepoints.length = Math.max(at, 0);
    else if (verb) this.pending.length = name.trim() ? this.savepoints[at]![1] : 0;
    const changes = this.written.flatMap(([table, ...rows]): Change[] => {
      const names = this.statements.catalog.get(table)?.map((column) => column.name);
      const [before, after] = rows.map(
        (row) => row && names && Object.fromEntries(names.map((each, index) => [each, row[index] ?? null])),
      );
      return names ? [{ ...this.statements.changeOf(table, before, after), callers: this.host.callers() }] : [];
    });
    const refused = changes.find(({ table, after }) => after && this.host.refuses(table));
    if (!refused) return void this.pending.push(...changes);
    this.db.exec('rollback to deskcheck');
    this.host.refused(refused);
    throw new SqliteError('database is locked', 'SQLITE_BUSY', 5);
  }

  private using<T>(sql: string, use: (statement: PreparedStatement) => T): T | undefined {
    let statement: PreparedStatement | undefined;
    try {
      return use((statement = this.db.prepare(sql)));
    } catch (error) {
      if (!(error instanceof this.sqlite3.SQLite3Error)) throw error;
      const { capi } = this.sqlite3;
      const rawCode = capi.sqlite3_extended_errcode(this.db) || error.resultCode;
      const message = withoutCode(error.message);
      // The schema was applied before the agent's own definitions, which then have nothing to do.
      if (changesTheSchema(sql) && /already exists|duplicate column/.test(message)) return undefined;
      const [noTable, noColumn] = [
        /no such table: (?:\w+\.)?(\w+)/,
        /(?:no such column:|no column named) (?:\w+\.)*"?(\w+)/,
      ].map((each) => each.exec(message)?.[1]);
      if (!changesTheSchema(sql))
        this.statements.failed(statement ? capi.sqlite3_expanded_sql(statement) : sql, {
          message,
          noTable,
          noColumn,
          isExpected: /^UNIQUE/.test(message),
        });
      throw new SqliteError(message, capi.sqlite3_js_rc_str(rawCode) ?? 'SQLITE_ERROR', rawCode);
    } finally {
      statement?.finalize();
    }
  }

  private load(image: Uint8Array | undefined): void {
    const { capi, wasm } = this.sqlite3;
    if (this.isInTransaction) this.db.exec('rollback');
    Object.assign(this, { written: [], pending: [], savepoints: [] });
    const owned = capi.SQLITE_DESERIALIZE_FREEONCLOSE | capi.SQLITE_DESERIALIZE_RESIZEABLE;
    if (image?.length)
      capi.sqlite3_deserialize(this.db, 'main', wasm.allocFromTypedArray(image), image.length, image.length, owned);
  }

  /** SQLite's own generator is seeded once for the whole process. */
  private makeRepeatable(): void {
    const bytes = (length: number): Uint8Array => crypto.getRandomValues(new Uint8Array(Math.max(length, 1)));
    this.db.createFunction('randomblob', (_, length) => bytes(Number(length)), { arity: 1, innocuous: true });
    this.db.createFunction('random', () => new DataView(bytes(8).buffer).getBigInt64(0), { arity: 0, innocuous: true });
  }

  private watch(): void {
    const { capi } = this.sqlite3;
    const rowOf = (read: (db: Database, at: number) => unknown): Json[] =>
      Array.from({ length: capi.sqlite3_preupdate_count(this.db) }, (_, at) => toJson(read(this.db, at)));
    // Its declaration leaves out the last argument, which it insists on.
    const hook = capi.sqlite3_preupdate_hook as (
      ...given: [...Parameters<typeof capi.sqlite3_preupdate_hook>, 0]
    ) => void;
    hook(
      this.db,
      (_, __, action, ___, table) => {
        const before = action === capi.SQLITE_INSERT ? undefined : rowOf(capi.sqlite3_preupdate_old_js);
        this.written.push([
          table,
          before,
          action === capi.SQLITE_DELETE ? undefined : rowOf(capi.sqlite3_preupdate_new_js),
        ]);
      },
      0,
    );
  }
}
