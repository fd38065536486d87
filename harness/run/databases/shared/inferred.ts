import { isObject, unwrap } from '../../../json/values.js';
import type { Json, JsonObject } from '../../../model/json.js';
import { quoteName } from '../../../notation/sql.js';

export type ColumnType = 'text' | 'number' | 'boolean' | 'json' | 'time';

interface Table {
  /** A column that has had no value yet has no type. */
  columns: Map<string, ColumnType | undefined>;
  written: Set<string>;
  constraints: Set<string>;
}

/** How an engine declares each type, and a key that it generates. */
export type Declarations = Record<ColumnType | 'numberId' | 'textId' | 'now', string>;

function typeOf(name: string, value: Json | undefined): ColumnType | undefined {
  if (value === null || value === undefined) return undefined;
  if (typeof value === 'object') return 'json';
  if (typeof value !== 'string') return typeof value as ColumnType;
  return /(_at|At)$/.test(name) && /^\d{4}-\d\d-\d\d[T ]\d/.test(value) ? 'time' : 'text';
}

/** The tables that no schema describes. They have the columns that the code and the contract's rows give them. */
export class Inferred {
  /** Something has changed since the tables were last made. */
  isBehind = false;
  private readonly tables = new Map<string, Table>();

  get names(): string[] {
    return [...this.tables.keys()];
  }

  has(table: string): boolean {
    return this.tables.has(table);
  }

  writtenIn(table: string): string[] {
    return ['id', 'created_at', ...(this.tables.get(table)?.written ?? [])];
  }

  /** With `isText`, the values came as text, which may stand for JSON or a flag. */
  write(name: string, row: JsonObject, isText = false): void {
    const table = this.tableFor(name);
    for (const [column, given] of Object.entries(row)) {
      const isCoded =
        isText && (/^(true|false)$/.test(String(given)) || isObject(unwrap(given)) || Array.isArray(unwrap(given)));
      const type = typeOf(column, isCoded && typeof given === 'string' ? JSON.parse(given) : given);
      const known = table.columns.get(column);
      table.written.add(column);
      // Any value fits in a text, and JSON holds any other as it is.
      const isKept = !type || known === type || known === 'json' || (known === 'text' && type !== 'json');
      const isNumeral = known === 'number' && /^\d+$/.test(String(given));
      this.declare(table, column, isKept || isNumeral ? known : known && type !== 'json' ? 'text' : type);
    }
  }

  read(name: string, columns: string[], wanted: JsonObject = {}): void {
    const table = this.tableFor(name);
    for (const column of [...columns, ...Object.keys(wanted)]) this.declare(table, column, table.columns.get(column));
    if (/\d\D|\D\d/.test(String(wanted.id ?? '')) && !table.columns.get('id')) this.declare(table, 'id', 'text');
  }

  constrain(name: string, constraint: string): void {
    const { constraints } = this.tableFor(name);
    this.isBehind ||= !constraints.has(constraint);
    constraints.add(constraint);
  }

  /** A key that is never checked, since the rows that it refers to are written by code that does not run. */
  relate(child: string, column: string, parent: string): void {
    const [from, to] = [this.tableFor(child), this.tableFor(parent)];
    if ([from.columns.get(column), to.columns.get('id')].includes('text')) this.declare(to, 'id', 'text');
    this.declare(from, column, to.columns.get('id') === 'text' ? 'text' : 'number');
    this.constrain(child, `foreign key (${quoteName(column)}) references ${quoteName(parent)} not enforced`);
  }

  /** The statements that make the tables afresh. */
  definitions(declared: Declarations): { creates: string[]; constraints: [table: string, constraint: string][] } {
    this.isBehind = false;
    const declarationOf = (column: string, type: ColumnType | undefined): string => {
      if (column === 'id') return type === 'text' ? declared.textId : declared.numberId;
      if (type === 'number' && column.endsWith('_id')) return 'bigint';
      return column === 'created_at' && (type ?? 'time') === 'time' ? declared.now : declared[type ?? 'text'];
    };
    const all = [...this.tables];
    return {
      creates: all.map(([name, { columns }]) => {
        const list = [...columns].map(([column, type]) => `${quoteName(column)} ${declarationOf(column, type)}`);
        return `create table ${quoteName(name)} (${list.join(', ')})`;
      }),
      constraints: all.flatMap(([name, { constraints }]) =>
        [...constraints].map((each): [string, string] => [name, each]),
      ),
    };
  }

  private declare({ columns }: Table, column: string, type: ColumnType | undefined): void {
    this.isBehind ||= !columns.has(column) || columns.get(column) !== type;
    columns.set(column, type);
  }

  private tableFor(name: string): Table {
    if (!this.tables.has(name)) {
      const columns: Table['columns'] = new Map([
        ['id', undefined],
        ['created_at', undefined],
      ]);
      this.tables.set(name, { columns, written: new Set(), constraints: new Set() });
      this.isBehind = true;
    }
    return this.tables.get(name)!;
  }
}
