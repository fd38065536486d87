import { itemAt, itemsOf } from './collections.js';
import { evaluate } from './evaluate.js';
import { setAttribute, setIndex } from './members.js';
import type { Expression } from './syntax/tree.js';
import type { Trace } from './trace.js';
import { collection, constant, either, external, holdsContext, unknown, type Scope, type Value } from './values.js';

export function scopeOf(from: Scope | undefined, name: string): Scope | undefined {
  let scope = from;
  while (scope && !scope.names.has(name)) scope = scope.parent;
  return scope;
}

/** A name that no scope has is a builtin, or came from a `*` import of code that was not read. */
export function lookUp(scope: Scope, name: string): Value {
  return scopeOf(scope.outer?.get(name) ?? scope, name)?.names.get(name) ?? external(name);
}

export function assign(trace: Trace, target: Expression, value: Value): void {
  if (target.is === 'name') bind(trace, target.name, value);
  else if (target.is === 'attribute') setAttribute(trace, evaluate(trace, target.of), target.name, value);
  else if (target.is === 'index') setIndex(trace, evaluate(trace, target.of), evaluate(trace, target.index), value);
  else if (target.is === 'slice') setIndex(trace, evaluate(trace, target.of), unknown(), itemAt(value, unknown()));
  else if (target.is === 'list') unpack(trace, target.items, value);
}

export function bind(trace: Trace, name: string, value: Value): void {
  const outer = trace.scope.outer?.get(name);
  if (!outer) return void trace.scope.names.set(name, value);
  // Other calls may come before or after this one, so the old value remains possible.
  const old = outer.names.get(name);
  outer.names.set(name, old ? either([old, value]) : value);
  if (holdsContext(value)) trace.isContextShared = true;
}

function unpack(trace: Trace, targets: Expression[], value: Value): void {
  const star = targets.findIndex(({ is }) => is === 'star');
  for (const [at, target] of targets.entries()) {
    if (target.is !== 'star') {
      const index = constant(star >= 0 && at > star ? at - targets.length : at);
      assign(
        trace,
        target,
        itemAt(
          value.is === 'list' || value.is === 'either' || value.is === 'unknown'
            ? value
            : collection('list', itemsOf(value)),
          index,
        ),
      );
      continue;
    }
    const items = itemsOf(value);
    const isExact = !items.some(({ isMaybe }) => isMaybe);
    assign(
      trace,
      target.of,
      collection('list', isExact ? items.slice(at, items.length - (targets.length - at - 1)) : items),
    );
  }
}
