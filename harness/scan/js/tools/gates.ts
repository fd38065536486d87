import type { Shape } from '../framework.js';
import { invoke } from '../interpret/invoke.js';
import { itemsOf } from '../interpret/lists.js';
import type { Access, Machine } from '../machine.js';
import { createRun, within } from '../machine.js';
import { fromShape } from '../state/roots.js';
import type { Closure } from '../values.js';
import { functionsOf, stringOf, truthOf, UNKNOWN } from '../values.js';
import type { Definition } from './definitions.js';

/** The keys that must be set for the tool to be callable. */
export function findGates(machine: Machine, { options }: Definition): Access[] {
  return Object.entries(options?.framework.gates ?? {}).flatMap(([name, gate]) => {
    const property = options?.object.properties.get(name);
    if (!property) return [];
    const { value, node } = property;
    if (gate !== 'keys') return functionsOf(value).flatMap((predicate) => keysNeededBy(machine, predicate, gate));
    const keys = itemsOf(machine, value, node).flatMap((item) => stringOf(item) ?? []);
    return keys.map((key): Access => ({ kind: 'read', root: { access: 'state' }, key, node }));
  });
}

/** A key is needed if the predicate is certainly false without it, whatever else the session holds. */
function keysNeededBy(machine: Machine, predicate: Closure, parameters: Shape[]): Access[] {
  const call = { node: predicate.node, args: parameters.map((shape) => fromShape(shape)), inexact: true };
  const run = within(machine, createRun('outside', predicate.node), () => invoke(machine, predicate, call));
  machine.called.add(predicate.node);
  machine.runs.push({ ...run, start: undefined });
  return run.accesses.filter(({ kind, key }) => {
    if (kind !== 'read' || key === null) return false;
    let result = UNKNOWN;
    within(machine, { ...createRun('outside', predicate.node), unset: key }, () => {
      result = invoke(machine, predicate, call);
    });
    return truthOf(result) === false;
  });
}
