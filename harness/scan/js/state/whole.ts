import type { ts } from 'ts-morph';
import type { Shape } from '../framework.js';
import type { Machine } from '../machine.js';
import type { State, Value } from '../values.js';
import { isRoot, record } from './record.js';

/** Notes a use of every key at once, as in `JSON.stringify(state)`. */
export function readWhole(machine: Machine, value: Value, node: ts.Node): void {
  for (const state of rootsIn(value)) record(machine, 'read', state, node);
}

/** Notes that a value was handed to code that was not read. */
export function escape(machine: Machine, value: Value, node: ts.Node): void {
  for (const state of rootsIn(value, true)) {
    record(machine, state.root.access === 'snapshot' ? 'read' : 'escape', state, node);
  }
}

function rootsIn(value: Value, carriers = false, depth = 0, found: State[] = []): State[] {
  if (value.kind === 'state' && isRoot(value)) found.push(value);
  else if (value.kind === 'carrier' && carriers && !value.isArguments && isWritable(value.members))
    found.push({ kind: 'state', root: { access: 'state' }, path: [] });
  else if (value.kind === 'union') for (const option of value.options) rootsIn(option, carriers, depth, found);
  else if (value.kind === 'list' && depth < 3)
    for (const item of value.items) rootsIn(item, carriers, depth + 1, found);
  else if (value.kind === 'object' && depth < 3)
    for (const property of value.properties.values()) rootsIn(property.value, carriers, depth + 1, found);
  return found;
}

function isWritable(shape: Shape): boolean {
  return typeof shape === 'object' ? Object.values(shape).some(isWritable) : shape === 'state' || shape === 'store';
}

export function carriesState(value: Value): boolean {
  return rootsIn(value, true).some((state) => !state.root.guess);
}
