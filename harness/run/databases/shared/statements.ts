// What a SQL engine tells the run of each statement, apart from its changes.
import { resembles, tableKey } from '../../../guess/columns.js';
import { misspelling } from '../../../guess/likely.js';
import { isObject } from '../../../json/values.js';
import type { Rows } from '../../../model/database.js';
import type { Json, JsonObject } from '../../../model/json.js';
import { outlineOf, quoteName, type Outline } from '../../../notation/sql.js';
import { Inferred } from './inferred.js';
import type { Change, Host } from './kind.js';
import type { Catalog } from './seeds.js';

/** What an error says, in terms that both engines have. */
export interface Refusal {
  message: string;
  noTable?: string;
  noColumn?: string;
  /** Production would refuse it too, as it would a duplicate. */
  isExpected?: boolean;
}

const OF_THE_ENGINE = /^(pg_|sqlite_|pragma_|json_|jsonb_|unnest$|generate_series$)/;
/** A value that only a mistake in the code gives. */
const NO_VALUE = /"(undefined|null|NaN|\[object Object\])"/;

export class Statements {
  readonly inferred = new Inferred();
  /** Each engine keeps it up to date. */
  catalog: Catalog = new Map();

  /** With `bindsText`, a client sends each value as text. */
  constructor(
    private readonly host: Host,
    private readonly bindsText: boolean,
  ) {}

  /** Whether a table is one that follows the code, or is about to. */
  isInferred(table: string): boolean {
    return this.inferred.has(table) || !this.catalog.has(table);
  }

  inferFrom(rows: Rows): void {
    for (const [table, given] of Object.entries(rows)) {
      // A misspelt name is to be reported, and not made into a table.
      const declared = [...this.catalog.keys()].filter((name) => !this.inferred.has(name));
      if (!this.isInferred(table) || (!this.inferred.has(table) && misspelling(table, declared))) continue;
      for (const row of [{}, ...[given].flat().filter(isObject)]) this.inferred.write(table, row);
    }
  }

  changeOf(table: string, before: Json | undefined, after: Json | undefined): Change {
    const columns = this.catalog.get(table) ?? [];
    const isShown = ([name, value]: [string, Json]): boolean =>
      value !== null || this.inferred.writtenIn(table).includes(name);
    // The order of such a table's columns, and those that were only read, depend on the runs before this one.
    const shown = (row: Json | undefined): JsonObject | undefined =>
      isObject(row) && this.inferred.has(table)
        ? Object.fromEntries(
            Object.entries(row)
              .filter(isShown)
              .sort(([a], [b]) => (a < b ? -1 : 1)),
          )
        : ((row as JsonObject | null) ?? undefined);
    return {
      ...{ table, before: shown(before), after: shown(after) },
      keyColumns: columns.flatMap(({ name, isKey }) => (isKey ? name : [])),
      linkColumns: columns.flatMap(({ name, isUnique, refers }) => (isUnique || refers ? name : [])),
    };
  }

  /** `sql` has its values written out, and `count` is how many rows it gave or changed. */
  ran(sql: string, count: number): void {
    for (const word of new Set(/\b(select|returning)\b/i.test(sql) ? sql.match(/\w+/g) : []))
      if (this.catalog.has(word)) this.host.read(word);
    const outline = count === 0 || this.inferred.names.length > 0 ? outlineOf(sql) : undefined;
    if (!outline || !this.catalog.has(outline.table)) return;
    const { verb, table, wants } = outline;
    if (this.inferred.has(table) && this.bindsText) this.follow(outline);
    if (count > 0 || verb === 'insert' || verb === 'delete') return;
    this.checkTypes(table, wants);
    const columns = this.catalog.get(table)!.map(({ name }) => name);
    const row = Object.fromEntries(Object.entries(wants).filter(([name]) => columns.includes(name)));
    const kind = verb === 'update' ? 'update' : 'lookup';
    this.host.gap({ kind, cause: `its ${kind} of ${table} found no row` }, [[table, row]]);
    const written = this.inferred.writtenIn(table);
    const unknown = Object.keys(row).find(
      (name) => !written.includes(name) && !written.some((other) => resembles(table, name, other)),
    );
    if (unknown && this.inferred.has(table) && this.host.hasRow(table))
      this.host.gap({
        kind: 'failure',
        cause: `it looks for ${table}.${unknown}, and no schema says what that is by default`,
      });
  }

  failed(sql: string, { message, noTable, noColumn, isExpected }: Refusal): void {
    if (this.host.isStale()) return;
    const outline = outlineOf(sql);
    const named = [...new Set([outline?.table ?? '', ...(sql.match(/\w+/g) ?? [])])].filter((word) =>
      this.catalog.has(word),
    );
    if (noTable && !OF_THE_ENGINE.test(noTable) && this.isNew(noTable)) this.inferred.read(noTable, []);
    if (outline && this.inferred.has(outline.table)) this.follow(outline);
    const owner = named.find((table) => this.inferred.has(table));
    if (noColumn && owner) this.inferred.read(owner, [noColumn]);
    if (this.inferred.isBehind) return this.host.startAgain();
    if (outline) this.checkTypes(outline.table, outline.sets);
    const parents = (this.catalog.get(outline?.table ?? '') ?? []).flatMap(
      ({ name, refers }): [string, JsonObject][] => {
        const value = outline!.sets[name] ?? null;
        const row = refers && value !== null && { [refers.column]: value };
        return row && !this.host.hasRow(refers.table, row) ? [[refers.table, row]] : [];
      },
    );
    if (!isExpected) this.refusedBy(message, noColumn, named, parents);
  }

  /** An error is the code's own if it names a column like one that exists, or no value. Any other may be the schema's. */
  refusedBy(message: string, noColumn: string | undefined, tables: string[], seeds: [string, JsonObject][] = []): void {
    const isLike = (table: string): boolean =>
      (this.catalog.get(table) ?? []).some(({ name }) => resembles(table, noColumn!, name));
    if (NO_VALUE.test(message) || (noColumn && tables.some(isLike))) return;
    // Postgres ends its message with the value, which may be a secret.
    const cause = `the database refused a statement (${message.replace(/: ".*"$/s, '')})`;
    this.host.gap({ kind: 'failure', cause }, seeds);
  }

  /** Whether a table is missing from the schema, and is no slip for one that is there. */
  isNew(table: string): boolean {
    const declared = [...this.catalog.keys()].filter((name) => !this.inferred.has(name));
    return !declared.some((name) => tableKey(name) === tableKey(table));
  }

  /** SQLite compares a text with a number and finds nothing, where Postgres would say what is wrong. */
  private checkTypes(table: string, row: JsonObject): void {
    for (const { name, type } of this.inferred.has(table) ? [] : (this.catalog.get(table) ?? []))
      if (/^(big)?int/i.test(type) && typeof row[name] === 'string') this.host.mistyped(row[name], 'integer');
  }

  private follow({ table, sets, wants, conflict }: Outline): void {
    this.inferred.write(table, sets, this.bindsText);
    this.inferred.read(table, [], wants);
    if (conflict) this.keepUnique(table, conflict);
    if (this.inferred.isBehind) this.host.startAgain();
  }

  keepUnique(table: string, columns: string[]): void {
    this.inferred.read(table, columns);
    if (columns.join() !== 'id') this.inferred.constrain(table, `unique (${columns.map(quoteName).join(', ')})`);
  }
}
