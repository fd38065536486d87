import type { ts } from 'ts-morph';
import type { Shape } from '../framework.js';
import type { Machine } from '../machine.js';
import type { State, Value } from '../values.js';
import { optionsOf } from '../values.js';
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

function rootsIn(value: Value, carriers = false, depth = 0): State[] {
  const inside = (values: Value[]): State[] =>
    depth < 3 ? values.flatMap((inner) => rootsIn(inner, carriers, depth + 1)) : [];
  return optionsOf(value).flatMap((option): State[] => {
    if (option.kind === 'state') return isRoot(option) ? [option] : [];
    if (option.kind === 'list') return inside(option.items);
    if (option.kind === 'object') return inside([...option.properties.values()].map((property) => property.value));
    if (option.kind !== 'carrier' || !carriers) return [];
    return !option.isArguments && isWritable(option.members)
      ? [{ kind: 'state', root: { access: 'state' }, path: [] }]
      : [];
  });
}

function isWritable(shape: Shape): boolean {
  return typeof shape === 'object' ? Object.values(shape).some(isWritable) : shape === 'state' || shape === 'store';
}

export function carriesState(value: Value): boolean {
  return rootsIn(value, true).some((state) => !state.root.guess);
}
