import type { ts } from 'ts-morph';
import type { Machine } from '../machine.js';
import type { State, Value } from '../values.js';
import { functionsOf, isNothing, keysOf, optionsOf, unguessed } from '../values.js';
import { descend, record, unwrapsTo } from './record.js';

/** Notes the keys that a session starts with. One that starts as `undefined` or `null` is not set. */
export function seed(machine: Machine, target: State, start: Value, node?: ts.Node): void {
  for (const option of optionsOf(start).map(unguessed)) {
    if (option.kind === 'list' && node) {
      for (const pair of option.items) {
        const keys = pair.kind === 'list' && pair.items[0] ? keysOf(pair.items[0]) : [];
        for (const key of keys) record(machine, 'seed', descend(target, key), node);
      }
    }
    if (option.kind !== 'object') continue;
    if (!target.root.guess) machine.confirmed.add(`object ${option.id}`);
    for (const [name, { value, node: place }] of option.properties) {
      if (unwrapsTo(target, name) && optionsOf(value).some((held) => unguessed(held).kind === 'object')) {
        seed(machine, { ...target, root: { ...target.root, wraps: false } }, value, place);
        continue;
      }
      const below = descend(target, { name });
      const isSection = value.kind === 'object' && !value.class && !value.isMap && value.spreads.length === 0;
      if (isSection && value.properties.size > 0 && below.path.length < 3) seed(machine, below, value, place);
      else if (!optionsOf(value).every(isNothing) && !(option.class && functionsOf(value).length > 0))
        record(machine, 'seed', below, place).value = value;
    }
  }
}

export function seedKey(machine: Machine, target: State, node: ts.Node): void {
  record(machine, 'seed', target, node);
}
