import type { ts } from 'ts-morph';
import { ANY_TABLE } from '../../../notation/sql-columns.js';
import type { ColumnAccess, Machine } from '../machine.js';
import { isConstant } from '../state/writes.js';
import type { Query, Value } from '../values.js';
import { keysOf, mapOptions, NOW, optionsOf, queryIn, union } from '../values.js';

/** Inside a payload, these hold the rows of a related table. */
const NESTED = /^(create|createMany|update|updateMany|upsert|connectOrCreate)$/;
/** The same inside a selection or a filter. */
const RELATED = ['select', 'include', 'where', 'some', 'every', 'none', 'is'];
const COMBINES = /^(\$\w+|AND|OR|NOT)$/;

export function noteColumn(machine: Machine, access: ColumnAccess): void {
  const { run } = machine;
  if (access.kind === 'read' && access.table === ANY_TABLE) return;
  run.columns.push(access);
  if (run.kind !== 'tool') access.through = run.stack.map((frame) => frame.function);
  machine.effects++;
}

/** Whether a value is a constant, a flag or the time, or an object of such, as `{ increment: 1 }` is. */
export function isFixed(value: Value, depth = 0): boolean {
  return optionsOf(value).every((option) => {
    if (option.kind !== 'object') return option === NOW || isConstant(option);
    const isListed = depth < 2 && option.computed.length + option.spreads.length === 0;
    return isListed && [...option.properties.values()].every((part) => isFixed(part.value, depth + 1));
  });
}

/** Notes the columns that a payload or a filter names: its keys, those of each row of a list, or a name itself. */
export function noteColumns(
  machine: Machine,
  kind: ColumnAccess['kind'],
  { table, isMapped }: Query,
  given: Value,
  node: ts.Node,
  depth = 0,
): void {
  const note = (column: string | null, at: ts.Node, value?: Value): void => {
    // A filter that is not spelt reads nothing that could be listed.
    if (column === null && kind === 'read') return;
    const name = column?.split(/\.|->/)[0] ?? null;
    const fixed = kind === 'write' && value !== undefined && isFixed(value);
    noteColumn(machine, { kind, table, isMapped, column: name, node: at, isFixed: fixed });
  };
  const descend = (value: Value, into = table): void =>
    noteColumns(machine, kind, { table: into, isMapped }, value, node, depth + 1);

  for (const option of optionsOf(given)) {
    if (option.kind === 'literal') {
      if (typeof option.value === 'string') note(option.value, node);
    } else if (depth > 4 || (option.kind !== 'object' && option.kind !== 'list')) note(null, node);
    else if (option.kind === 'list') {
      // A list that is empty here is filled elsewhere.
      if (option.items.length === 0) note(null, node);
      for (const item of option.items) descend(item);
    } else {
      if (option.class || option.computed.length + option.spreads.length > 0 || option.properties.size === 0)
        note(null, node);
      for (const [name, { value, node: at }] of option.properties) {
        const nested = value.kind === 'object' ? [...value.properties].filter(([key]) => NESTED.test(key)) : [];
        const isRelation = nested.length > 0 || (kind === 'read' && RELATED.some((key) => partOf(value, key)));
        if (COMBINES.test(name)) descend(value);
        else if (!isRelation) note(name, at, value);
        for (const [, rows] of nested) descend(partOf(rows.value, 'data') ?? rows.value, ANY_TABLE);
      }
    }
  }
}

/** A member that an object of options spells. */
export function partOf(options: Value | undefined, name: string): Value | undefined {
  const parts = (options ? optionsOf(options) : []).flatMap(
    (option) => (option.kind === 'object' && option.properties.get(name)?.value) || [],
  );
  return parts.length > 0 ? union(parts) : undefined;
}

/** Each table that a name may stand for. A key with a computed end, as of a hash, goes by its start. */
export function tablesNamed(name: Value): string[] {
  return keysOf(name).map((key) => key.name ?? `${key.prefix ?? ''}${ANY_TABLE}`);
}

/** The result of a call, marked as coming from a query. It keeps its kind, so the rest of the scan treats it as before. */
export function marked(result: Value, query: Query): Value {
  const value = mapOptions(result, (option) =>
    option.kind === 'unknown' || option.kind === 'external' ? { ...option, query } : option,
  );
  return queryIn(value) || result.kind !== 'state' ? value : union([value, { kind: 'unknown', query }]);
}
