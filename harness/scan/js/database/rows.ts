// What code does with the rows that a query gave.
import type { ts } from 'ts-morph';
import { describesAResult, holdsRows } from '../../../guess/database.js';
import type { Machine } from '../machine.js';
import type { Key, Value } from '../values.js';
import { queryIn } from '../values.js';
import { isFixed, marked, noteColumn } from './columns.js';

/** Notes `owner[key]` as a read, if the owner is a row or a declared table, and gives the member's value. */
export function takeColumn(machine: Machine, owner: Value, { name }: Key, value: Value, node?: ts.Node): Value {
  const isSpread = owner.kind === 'object' && name !== null && !owner.properties.has(name);
  const query = queryIn(isSpread && owner.spreads.length === 1 ? owner.spreads[0]! : owner);
  if (!query || (!query.others && query.declared !== 'columns')) return value;
  if (query.others && (name === null || holdsRows(name))) return marked(value, query);
  if (node && name !== null && !describesAResult(name) && !query.others?.includes(name))
    noteColumn(machine, { kind: 'read', table: query.table, isMapped: query.isMapped, column: name, node });
  return value;
}

/** Notes `owner[key] = value` as a write, if the owner is a model's document, which can be saved. */
export function setColumn(machine: Machine, owner: Value, { name }: Key, value: Value, node: ts.Node): void {
  const query = queryIn(owner);
  if (query?.declared !== 'model' || !query.others) return;
  noteColumn(machine, {
    kind: 'write',
    table: query.table,
    isMapped: true,
    column: name,
    node,
    isFixed: isFixed(value),
  });
}
