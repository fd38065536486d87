import { unique } from '../../../json/lists.js';
import { valueAt, withValue } from '../../../json/path.js';
import { isObject, same, unwrap } from '../../../json/values.js';
import type { RowChange } from '../../../model/database.js';
import type { Json, JsonObject } from '../../../model/json.js';
import type { Edit, Sabotage } from '../../../model/run.js';
import type { Change } from './kind.js';

const keyOf = ({ keyColumns }: Change, row: JsonObject): string =>
  JSON.stringify(keyColumns.length > 0 ? keyColumns.map((name) => row[name]) : row);

/** What the ledger keeps of a change: a new row, or the key and the columns that an update altered. */
export function effectOf(change: Change): { payload: JsonObject; row: RowChange } {
  const { before, after, keyColumns, linkColumns } = change;
  const whole = (after ?? before)!;
  const isShown = ([name, value]: [string, Json]): boolean =>
    !before || keyColumns.includes(name) || !same(value, before[name]);
  const links = unique([...keyColumns, ...linkColumns]).filter((name) => (whole[name] ?? null) !== null);
  const action = before ? (after ? 'update' : 'delete') : 'insert';
  const payload = Object.fromEntries(Object.entries(whole).filter(isShown));
  return { payload, row: { action, key: keyOf(change, whole), whole, links } };
}

/** A column with one value put in another's place, also where the column is JSON in a text. */
function replaced(value: Json, path: string[], to: Json): Json {
  const open = path.length > 0 ? unwrap(value) : value;
  return open === value ? withValue(value, path, to) : JSON.stringify(withValue(open, path, to));
}

/** The rows that one run was seeded with or wrote, whichever database they are in. */
export class Tables {
  /** Those of the step that is being taken. */
  edits: Edit[] = [];
  private readonly tables = new Map<string, Map<string, JsonObject>>();
  private readonly latest = new Map<string, JsonObject>();
  private readonly reads = new Set<string>();

  /** `named` are the facts that the contract names, some of which may be columns. */
  constructor(
    private readonly named: string[],
    private readonly sabotage?: Sabotage,
  ) {}

  get rows(): Record<string, JsonObject[]> {
    const filled = [...this.tables].filter(([, rows]) => rows.size > 0);
    return Object.fromEntries(filled.map(([table, rows]) => [table, [...rows.values()]]));
  }

  /** The columns that the contract names, as the row that was written last has them. */
  get facts(): JsonObject {
    const facts = [...this.latest].flatMap(([table, row]) => {
      const columns = Object.entries(row).filter(([column]) => this.isNamed(table, column));
      return columns.length > 0
        ? [[table, Object.fromEntries(columns.map(([name, value]) => [name, unwrap(value)]))]]
        : [];
    });
    return Object.fromEntries(facts);
  }

  has(table: string, wanted: JsonObject = {}): boolean {
    return [...(this.tables.get(table)?.values() ?? [])].some((row) =>
      Object.entries(wanted).every(([name, value]) => String(row[name]) === String(value)),
    );
  }

  noteRead(table: string): void {
    this.reads.add(table);
  }

  /** The tables with a named column that were read since the last call. */
  takeReads(): string[] {
    const { facts } = this;
    const reads = [...this.reads].filter((table) => Object.hasOwn(facts, table));
    this.reads.clear();
    return reads;
  }

  /** The columns of a row that a replay gives another value. */
  alterations({ table, after }: Change): [column: string, value: Json][] {
    const lost = this.sabotage && { path: this.sabotage.path, from: undefined, to: null };
    const altered: JsonObject = {};
    for (const { path, from, to } of [...this.edits, ...(lost ? [lost] : [])]) {
      const [name, column = '', ...rest] = path;
      const value = name === table && after ? valueAt(after, [column, ...rest]) : undefined;
      if (value === undefined || isObject(value) || (from !== undefined && value !== from)) continue;
      altered[column] = replaced(altered[column] ?? after![column]!, rest, to);
    }
    return Object.entries(altered);
  }

  apply(change: Change): void {
    const { table, before, after } = change;
    const rows = this.tables.get(table) ?? this.tables.set(table, new Map()).get(table)!;
    if (before && (!after || keyOf(change, before) !== keyOf(change, after))) rows.delete(keyOf(change, before));
    if (after) rows.set(keyOf(change, after), after);
    const latest = after ?? [...rows.values()].at(-1);
    if (latest) this.latest.set(table, latest);
    else this.latest.delete(table);
  }

  private isNamed(table: string, column: string): boolean {
    return this.named.some((name) => `${name}.`.startsWith(`${table}.${column}.`));
  }
}
