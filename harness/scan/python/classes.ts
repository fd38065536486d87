import { call } from './calls.js';
import { evaluate } from './evaluate.js';
import { execute } from './execute.js';
import { methodOf } from './members.js';
import type { Statement } from './syntax/tree.js';
import type { Trace } from './trace.js';
import {
  either,
  given,
  holdsContext,
  isSame,
  now,
  textOf,
  unknown,
  type Class,
  type Given,
  type Instance,
  type Scope,
  type Value,
} from './values.js';

/** The class and those of its ancestors that the project defines, nearest first. */
export function lineageOf(of: Class): Class[] {
  const found = new Set([of]);
  for (const each of found) for (const base of each.bases) if (base.is === 'class') found.add(base);
  return [...found];
}

export function inherited(lineage: Class[], name: string): Value | undefined {
  return lineage.find(({ names }) => names.has(name))?.names.get(name);
}

export function defineClass(trace: Trace, { bases, body }: Statement & { is: 'class' }): Class {
  const { frame, scope: parent } = trace;
  const fields = body
    .flatMap((each) => (each.is === 'assign' ? each.targets : []))
    .flatMap((target) => (target.is === 'name' ? [target.name] : []));
  const made: Class = {
    is: 'class',
    names: new Map(),
    bases: bases.map((base) => evaluate(trace, base)),
    fields,
    born: now(),
  };
  const scope: Scope = { names: new Map(), module: parent.module, parent };
  frame.scope = scope;
  try {
    execute(trace, body);
  } finally {
    frame.scope = parent;
  }
  const outside = lineageOf(made).flatMap((each) =>
    each.bases.flatMap((base) => (base.is === 'external' ? [base.name] : [])),
  );
  const isEnum = outside.some((name) => name.endsWith('Enum'));
  for (const [name, value] of scope.names) {
    // A method does not see the names of its class.
    if (value.is === 'function' && value.scope === scope)
      made.names.set(name, { ...value, scope: parent, owner: made });
    else if (!isEnum || name.startsWith('_')) made.names.set(name, value);
    else {
      const isNamed = value.is === 'external' && value.name === 'enum.auto' && outside.includes('enum.StrEnum');
      const member: Value = isNamed
        ? { is: 'constant', value: name.toLowerCase(), member: name }
        : value.is === 'constant'
          ? { ...value, member: name }
          : unknown();
      made.names.set(name, member);
      (made.members ??= []).push(member);
    }
  }
  return made;
}

export function construct(trace: Trace, of: Class, passed: Given): Value {
  if (of.members) {
    const wanted = passed.positional[0]?.value ?? unknown();
    if (wanted.is === 'constant') return of.members.find((member) => isSame(member, wanted)) ?? unknown();
    return either(of.members.map((member) => ({ ...member, isSaid: true, madeOf: [wanted] })));
  }
  const made: Instance = { is: 'instance', of, names: new Map(), born: now() };
  const initialiser = methodOf(trace, made, '__init__');
  if (initialiser) {
    call(trace, initialiser, passed);
    return made;
  }
  // A dataclass, a named tuple or a model. An argument that is not known may fill any field.
  const fields = [
    ...new Set(
      lineageOf(of)
        .toReversed()
        .flatMap((each) => each.fields),
    ),
  ];
  if ([...passed.positional, ...passed.named].some(({ isMany }) => isMany))
    for (const field of fields) made.names.set(field, unknown());
  const pairs = [
    ...passed.positional.map(({ value }, at) => ({ name: fields[at], value })),
    ...passed.named.map(({ key, value }) => ({ name: textOf(key), value })),
  ];
  for (const { name, value } of pairs) {
    if (name && fields.includes(name)) made.names.set(name, value);
    else if (holdsContext(value)) trace.escape();
  }
  const after = methodOf(trace, made, '__post_init__');
  if (after) call(trace, after, given());
  return made;
}
