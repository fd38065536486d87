import { call } from './calls.js';
import { inherited, lineageOf } from './classes.js';
import { itemAt, pairsOf, setItem } from './collections.js';
import { pathAttribute } from './paths.js';
import type { Trace } from './trace.js';
import {
  collection,
  constant,
  derived,
  either,
  external,
  given,
  holdsContext,
  isCollection,
  isNone,
  optionsOf,
  unknown,
  type Class,
  type Value,
} from './values.js';

function overOptions(of: Value, read: (option: Value) => Value): Value {
  return either(
    optionsOf(of)
      .filter((option) => !isNone(option))
      .map(read),
    of.reads,
  );
}

/** A class's attribute as an instance or the class itself sees it. */
function bound(trace: Trace, found: Value, self: Value): Value {
  if (found.is !== 'function' || found.role === 'staticmethod') return found;
  if (found.role === 'classmethod')
    return { is: 'partial', callee: found, given: given((self.is === 'instance' && self.of) || self) };
  if (self.is === 'class') return found;
  return found.role === 'property'
    ? call(trace, found, given(self))
    : { is: 'partial', callee: found, given: given(self) };
}

/** A method of an instance's class, if the project defines it. */
export function methodOf(trace: Trace, of: Value, name: string): Value | undefined {
  const found = of.is === 'instance' && of.of ? inherited(lineageOf(of.of), name) : undefined;
  return found && bound(trace, found, of);
}

export function attributeOf(trace: Trace, owner: Value, name: string): Value {
  // The views of several possible dicts are merged, or a key that they share would be listed once for each.
  const isDicts = owner.is === 'either' && owner.options.every((option) => option.is === 'dict' || isNone(option));
  if (isDicts && /^(items|keys|values)$/.test(name))
    return { is: 'method', of: collection('dict', pairsOf(owner)), name };
  return overOptions(owner, (of): Value => {
    const method: Value = { is: 'method', of, name };
    switch (of.is) {
      case 'context':
        if (name === 'memory') return { is: 'memory' };
        return name === 'send' ? method : unknown();
      case 'module':
        return trace.modules.member(of.module, name) ?? unknown();
      case 'external':
        return external(`${of.name}.${name}`);
      case 'class': {
        const found = inherited(lineageOf(of), name);
        return found ? bound(trace, found, of) : unknown();
      }
      case 'instance': {
        const found = of.names.get(name) ?? methodOf(trace, of, name);
        const fallback = found ? undefined : methodOf(trace, of, '__getattr__');
        if (fallback) return call(trace, fallback, given(constant(name)));
        // It may be a method of a base class that was not read.
        return found ?? (holdsContext(of) ? method : unknown());
      }
      case 'super': {
        const lineage: Class[] = lineageOf((of.self.is === 'instance' && of.self.of) || of.after);
        const found = inherited(lineage.slice(lineage.indexOf(of.after) + 1), name);
        return found ? bound(trace, found, of.self) : unknown();
      }
      case 'constant':
        if (of.member && name === 'value') return of;
        if (of.member && name === 'name') return constant(of.member);
        return (of.isPath && pathAttribute(of, name)) || method;
      case 'memory':
      case 'list':
      case 'set':
      case 'dict':
        return method;
      case 'method':
        return holdsContext(of) ? method : unknown();
      default:
        return derived(of);
    }
  });
}

export function setAttribute(trace: Trace, owner: Value, name: string, value: Value): void {
  const options = optionsOf(owner).filter((option) => !isNone(option));
  for (const of of options) {
    if (of.is !== 'instance' && of.is !== 'class' && of.is !== 'module') {
      if (holdsContext(value) || of.is === 'memory') trace.escape();
      continue;
    }
    const declared = of.is === 'instance' && of.of ? inherited(lineageOf(of.of), name) : undefined;
    if (declared?.is === 'function' && declared.setter) {
      call(trace, declared.setter, given(of, value));
      continue;
    }
    const hook = trace.frame.callee?.definition.name === '__setattr__' ? undefined : methodOf(trace, of, '__setattr__');
    if (hook) call(trace, hook, given(constant(name), value));
    const { names, born } = of.is === 'module' ? { names: of.module.scope.names, born: 0 } : of;
    const isShared = born < trace.born;
    if (isShared && holdsContext(value)) trace.isContextShared = true;
    const old = names.get(name) ?? declared;
    const isSure = options.length === 1 && !isShared && trace.doubtsSince(born).length === 0;
    names.set(name, old && !isSure ? either([old, value]) : value);
  }
}

export function indexOf(trace: Trace, owner: Value, index: Value): Value {
  return overOptions(owner, (of) => {
    if (of.is === 'external')
      return external(of.name, index.is === 'list' ? index.entries.map(({ value }) => value) : [index]);
    if (of.is === 'class' && !of.members) return of;
    if (of.is === 'memory') trace.escape();
    const getter = methodOf(trace, of, '__getitem__');
    return getter ? call(trace, getter, given(index)) : itemAt(of, index);
  });
}

export function setIndex(trace: Trace, owner: Value, index: Value, value: Value): void {
  for (const of of optionsOf(owner)) {
    const setter = methodOf(trace, of, '__setitem__');
    if (setter) call(trace, setter, given(index, value));
    else if (isCollection(of)) setItem(trace, of, index, value);
    else if (holdsContext(of, value)) trace.escape();
  }
}
