import { ts } from '#ts-morph';
import type { Call } from '../interpret/calls.js';
import { blankInstance } from '../interpret/classes.js';
import { member } from '../interpret/members.js';
import type { Machine } from '../machine.js';
import type { Scope } from '../scope.js';
import { findBinding, valueOf } from '../scope.js';
import { lastName, namedType } from '../source/syntax.js';
import type { ObjectValue, State, Value } from '../values.js';
import { entryOf, optionsOf, UNKNOWN } from '../values.js';
import { isRoot } from './record.js';
import { fromShape, rootState } from './roots.js';
import { seed } from './seeds.js';

/** Adds what a cast or an annotation says to a value. Outside tools, that is often the only way to the session. */
export function annotated(machine: Machine, value: Value, type: ts.TypeNode | undefined, scope: Scope): Value {
  const name = namedType(type);
  if (!name) return value;
  if (machine.run.kind !== 'tool' && isStateType(machine, lastName(name))) {
    if (value.kind === 'unknown') return stateOfType(machine, lastName(name), resolveName(machine, name, scope));
    if (optionsOf(value).some((option) => option.kind === 'object')) seed(machine, rootState(), value, name);
  }
  if (value.kind !== 'unknown' && (value.kind !== 'state' || value.known)) return value;
  if (
    value.kind === 'state' &&
    isRoot(value) &&
    !value.root.guess &&
    !value.root.wraps &&
    value.root.access !== 'store' &&
    isProjectType(machine, name, scope)
  ) {
    machine.sources.survey.stateTypes.add(lastName(name));
  }

  const declared = resolveName(machine, name, scope);
  if (declared.kind === 'class') {
    const instance = blankInstance(machine, declared);
    return value.kind === 'state' ? { ...value, known: instance } : instance;
  }
  if (declared.kind !== 'external') return value;
  const shape = entryOf(declared.framework?.types, declared.path.at(-1) ?? '');
  if (value.kind === 'unknown') return shape ? fromShape(shape) : { ...declared, madeFrom: [], query: value.query };
  return shape && value.root.guess && isRoot(value) ? fromShape(shape) : value;
}

/** Whether an SDK was given this type as the session's, or a tool was seen to use it as such. */
export function isStateType(machine: Machine, name: string): boolean {
  return machine.sources.survey.stateTypes.has(name) || machine.confirmed.has(name);
}

/** An instance of the session's class that is made outside any tool is a new session. */
export function asNewState(machine: Machine, instance: ObjectValue, { node, args }: Call): Value {
  const name = lastName(instance.class?.node.name);
  if (machine.run.kind !== 'outside' || !isStateType(machine, name)) return instance;
  const state = rootState({ access: 'state', wraps: machine.confirmed.has(name), isNew: true }, instance);
  for (const start of [instance, ...args]) seed(machine, state, start, node);
  return state;
}

function stateOfType(machine: Machine, name: string, declared: Value): State {
  const known = declared.kind === 'class' ? blankInstance(machine, declared) : undefined;
  return rootState({ access: 'state', wraps: machine.confirmed.has(name) }, known);
}

function resolveName(machine: Machine, name: ts.EntityName, scope: Scope): Value {
  if (ts.isQualifiedName(name))
    return member(machine, resolveName(machine, name.left, scope), { name: name.right.text });
  const binding = findBinding(scope, name.text);
  return binding ? valueOf(binding) : UNKNOWN;
}

function isProjectType(machine: Machine, name: ts.EntityName, scope: Scope): boolean {
  const declared = resolveName(machine, name, scope);
  const isImported = declared.kind === 'external' && !declared.madeFrom;
  return !isImported && !['Map', 'Set', 'Object', 'const'].includes(lastName(name));
}
