import { ts } from 'ts-morph';
import type { Shape } from '../framework.js';
import type { Call } from '../interpret/calls.js';
import { blankInstance, sdkOf } from '../interpret/classes.js';
import { member } from '../interpret/members.js';
import { createRun, within } from '../machine.js';
import type { Machine } from '../machine.js';
import { findBinding, valueOf } from '../scope.js';
import type { Binding, Scope } from '../scope.js';
import { encloses, lastName, namedType, typeName } from '../source/syntax.js';
import { entryOf, mapOptions, optionsOf, UNKNOWN } from '../values.js';
import type { Carrier, ObjectValue, Root, State, Value } from '../values.js';
import { isPayloadName, isServiceName, isSessionId, isSessionTable, isStateName } from './names.js';
import { isRoot, seed } from './record.js';

// A socket or a request is not the session, but may have it attached. So may the arguments, by way of a wrapper.
const PLUMBING: Value = { kind: 'carrier', members: { session: 'context', state: 'context', store: 'context' } };
const ARGUMENTS: Value = {
  kind: 'carrier',
  members: { session: 'arguments', state: 'arguments', context: 'arguments', memory: 'arguments', ctx: 'context' },
};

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
  if (isServiceName(name)) return PLUMBING;
  if (shape === 'context') {
    const { root } = guessed([name || 'context', typeName(parameter?.type)]);
    return rootState({ ...root, isContext: true });
  }
  if (parameter && !isStateName(name) && name !== 'ctx') return ARGUMENTS;
  return guessed([name || 'arguments', typeName(parameter?.type)]);
}

/** A member of what an SDK hands over. */
export function carried(machine: Machine, { members }: Carrier, name: string): Value {
  const shape = entryOf(members, name);
  if (shape !== 'context' && shape !== 'arguments') return fromShape(shape);
  const { root } = guessed([`${shape}.${name}`, ...soleType(machine, name)]);
  return rootState({ ...root, isContext: shape === 'context' });
}

/** The type of properties of that name, if the project gives them only one. */
function soleType(machine: Machine, property: string): string[] {
  const types = [...(machine.sources.survey.propertyTypes.get(property) ?? [])];
  return types.length === 1 ? types : [];
}

/** The session under a member of a wrapper. In the context that a tool is handed, the name alone settles it. */
export function heldState(machine: Machine, wrapper: State, name: string, known: Value | undefined): State {
  const { guess } = wrapper.root;
  if (name === 'ctx') return { ...wrapper, known };
  const wraps = /session|store/i.test(name);
  const certain = !guess || wrapper.root.isContext;
  if (certain && machine.run.kind === 'tool') for (const type of soleType(machine, name)) machine.confirmed.add(type);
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
  if (isServiceName(name) || isServiceName(type)) return value.kind === 'unknown' && owner ? PLUMBING : value;
  if (isPayloadName(name)) return value;
  // A dispatcher's locals last for one call, unlike a factory's.
  if (!named && !binding.isParameter && run.start && isBranchOf(owner, run.start)) return value;
  return mapOptions(value, (option) => {
    if (option.kind === 'object') return guessObject(machine, option, [name, type]);
    const loaded = named && option.kind === 'external' && option.madeFrom && !option.framework && owner;
    return (option.kind === 'unknown' && owner) || loaded ? guessed([name, type]) : option;
  });
}

function isBranchOf(owner: ts.Node | undefined, start: ts.Node): boolean {
  return (ts.isCaseClause(start) || ts.isIfStatement(start)) && ts.findAncestor(start, ts.isFunctionLike) === owner;
}

export function guessObject(machine: Machine, object: ObjectValue, labels: string[]): Value {
  const className = lastName(object.class?.node.name);
  if (isServiceName(className)) return object;
  const state = guessed([...labels, sdkOf(object.class) ? '' : className, `object ${object.id}`], object);
  if (!object.isGuessed) {
    object.isGuessed = true;
    machine.runs.push(within(machine, createRun('outside', undefined), () => seed(machine, state, object)));
  }
  return state;
}

/** The fields of an agent object serve as a session for the tools that it defines. */
export function capturedSelf(machine: Machine, self: Value): Value {
  if (self.kind !== 'object' || !self.class || self.run === machine.run) return self;
  const { kind, start } = machine.run;
  const isAgent = sdkOf(self.class)?.self || (kind === 'tool' && encloses(self.class.node, start?.parent));
  return isAgent ? guessObject(machine, self, []) : self;
}

/** The session in a long-lived map of them, as in `sessions.get(callId)`. */
export function sessionIn(machine: Machine, table: ObjectValue, id: ts.Node | undefined): State | undefined {
  const name = table.name ?? '';
  if (!name || table.class || isServiceName(name)) return undefined;
  return isSessionTable(name) || (isSessionId(lastName(id)) && table.run !== machine.run)
    ? guessed([`table ${name}`])
    : undefined;
}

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
  if (value.kind === 'unknown') return shape ? fromShape(shape) : { ...declared, madeFrom: [] };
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
