import { ts } from 'ts-morph';
import type { Shape } from '../framework.js';
import { blankInstance, sdkOf } from '../interpret/classes.js';
import { member } from '../interpret/members.js';
import type { Machine } from '../machine.js';
import { findBinding, valueOf } from '../scope.js';
import type { Binding, Scope } from '../scope.js';
import { encloses, lastName, namedType, typeName } from '../source/syntax.js';
import { entryOf, mapOptions, optionsOf, UNKNOWN } from '../values.js';
import type { ObjectValue, Root, State, Value } from '../values.js';
import { isServiceName, isSessionId, isSessionTable, isStateName } from './names.js';
import { isRoot, seed } from './record.js';

export function rootState(root: Root = { access: 'state' }, known?: Value): State {
  return { kind: 'state', root, path: [], known };
}

function guessed(labels: string[], known?: Value): State {
  return rootState({ access: 'state', wraps: true, guess: labels.filter(Boolean) }, known);
}

/** The value that an SDK hands over. A home-made tool's `parameter` helps to tell what it receives. */
export function fromShape(shape: Shape | undefined, parameter?: ts.ParameterDeclaration): Value {
  if (shape === undefined || shape === 'other') return UNKNOWN;
  if (typeof shape === 'object') return { kind: 'carrier', members: shape };
  if (shape !== 'context' && shape !== 'arguments') return rootState({ access: shape });
  const name = lastName(parameter?.name);
  if (/^(state|session|memory)$/.test(name) && shape === 'context') return rootState({ access: 'state', wraps: true });
  if (isServiceName(name)) return UNKNOWN;
  if (shape === 'context') return guessed(['context', name, typeName(parameter?.type)]);
  if (parameter && !isStateName(name) && name !== 'ctx') {
    return {
      kind: 'carrier',
      members: { session: 'arguments', state: 'arguments', context: 'arguments', ctx: 'context' },
    };
  }
  return guessed([name || 'arguments', typeName(parameter?.type)]);
}

/** The session under a member of a wrapper. In the context that a tool is handed, the name alone settles it. */
export function heldState(wrapper: State, name: string, known: Value | undefined): State {
  const { guess } = wrapper.root;
  if (name === 'ctx') return { ...wrapper, known };
  const wraps = /session|store/i.test(name);
  const certain = !guess || guess.includes('context');
  return rootState({ access: 'state', wraps, guess: certain ? undefined : [...guess, name] }, known);
}

/**
 * A variable that a function closes over may be the session: a factory's parameter, a local of the function that
 * builds the tools, or a module's variable with a telling name.
 */
export function captured(machine: Machine, name: string, binding: Binding, value: Value): Value {
  const { run } = machine;
  const { owner } = binding.scope;
  if (run.kind === 'module' || binding.scope.run === run) return value;
  const type = typeName(binding.type);
  const named = isStateName(name) || machine.sources.survey.stateTypes.has(type);
  if (!named && !(owner && encloses(owner, run.start))) return value;
  if (isServiceName(name) || isServiceName(type)) return value;
  return mapOptions(value, (option) => {
    if (option.kind === 'object') return guessObject(option, [name, type]);
    const loaded = named && option.kind === 'external' && option.madeFrom && !option.framework && owner;
    return (option.kind === 'unknown' && owner) || loaded ? guessed([name, type]) : option;
  });
}

export function guessObject(object: ObjectValue, labels: string[]): Value {
  const className = lastName(object.class?.node.name);
  if (isServiceName(className)) return object;
  return guessed([...labels, className, `object ${object.id}`], object);
}

/** Inside its own tools, the fields of an SDK's agent object serve as a session. */
export function capturedSelf(machine: Machine, self: Value): Value {
  const isAgent = self.kind === 'object' && self.run !== machine.run && self.class && sdkOf(self.class)?.self;
  return isAgent ? guessObject(self, []) : self;
}

/** The session in a long-lived map of them, as in `sessions.get(callId)`. */
export function sessionIn(machine: Machine, table: ObjectValue, id: ts.Node | undefined): State | undefined {
  const name = table.name ?? '';
  if (!name || table.class || table.run === machine.run || isServiceName(name)) return undefined;
  return isSessionTable(name) || isSessionId(lastName(id)) ? guessed([`table ${name}`]) : undefined;
}

/** Adds what a cast or an annotation says to a value. Outside tools, that is often the only way to the session. */
export function annotated(machine: Machine, value: Value, type: ts.TypeNode | undefined, scope: Scope): Value {
  const name = namedType(type);
  if (!name) return value;
  const { stateTypes } = machine.sources.survey;
  const isOutside = machine.run.kind !== 'tool';
  if (isOutside && stateTypes.has(lastName(name))) {
    if (value.kind === 'unknown') return rootState();
    if (optionsOf(value).some((option) => option.kind === 'object')) seed(machine, rootState(), value, name);
  }
  if (value.kind !== 'unknown' && (value.kind !== 'state' || value.known)) return value;
  if (value.kind === 'state' && isRoot(value) && !value.root.guess) machine.confirmed.add(lastName(name));

  const declared = resolveName(machine, name, scope);
  if (declared.kind === 'class') {
    const instance = blankInstance(machine, declared);
    return value.kind === 'state' ? { ...value, known: instance } : instance;
  }
  if (declared.kind !== 'external') return value;
  const shape = entryOf(declared.framework?.types, declared.path.at(-1) ?? '');
  if (value.kind === 'unknown') return shape ? fromShape(shape) : { ...declared, madeFrom: [] };
  return shape && value.root.guess && isRoot(value) ? fromShape(shape) : value;
}

function resolveName(machine: Machine, name: ts.EntityName, scope: Scope): Value {
  if (ts.isQualifiedName(name))
    return member(machine, resolveName(machine, name.left, scope), { name: name.right.text });
  const binding = findBinding(scope, name.text);
  return binding ? valueOf(binding) : UNKNOWN;
}
