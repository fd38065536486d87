import type { ts } from 'ts-morph';
import { isServiceName, isStateName } from '../../../guess/variables.js';
import type { Shape } from '../framework.js';
import { blankInstance, classOf } from '../interpret/classes.js';
import type { Machine } from '../machine.js';
import { lastName, typeName } from '../source/syntax.js';
import type { Carrier, ObjectValue, Root, State, Value } from '../values.js';
import { entryOf, UNKNOWN } from '../values.js';
import { descend } from './record.js';

// A socket or a request is not the session, but may have it attached. So may the arguments, by way of a wrapper.
export const PLUMBING: Carrier = {
  kind: 'carrier',
  members: { session: 'context', state: 'context', store: 'context' },
};
export const CONNECTION: Value = { ...PLUMBING, isConnection: true };
/** The label of the session that is attached to a connection key by key. */
export const ON_CONNECTION = 'on a connection';
const ARGUMENTS: Value = {
  kind: 'carrier',
  members: { session: 'arguments', state: 'arguments', context: 'arguments', memory: 'arguments', ctx: 'context' },
};

export function rootState(root: Root = { access: 'state' }, known?: Value): State {
  return { kind: 'state', root, path: [], known };
}

export function guessed(labels: string[], known?: Value): State {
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
export function carried(machine: Machine, { members, values, isConnection }: Carrier, name: string): Value {
  if (values?.has(name)) return values.get(name)!;
  const shape = entryOf(members, name);
  if (isConnection && !shape && machine.sources.survey.assignedProperties.has(name))
    return descend(guessed([ON_CONNECTION]), { name });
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
  const instance = known ?? instanceUnder(machine, name);
  const wraps = /session|store/i.test(name) || instance !== known;
  const certain = !guess || wrapper.root.isContext;
  if (certain && machine.run.kind === 'tool') for (const type of soleType(machine, name)) machine.confirmed.add(type);
  return rootState(
    { access: 'state', wraps, holdsData: wrapper.path.length > 0, guess: certain ? undefined : [...guess, name] },
    instance,
  );
}

/** The session under a longer name, such as `workingMemory`, where the project declares that to be one of its classes. */
export function heldInstance(machine: Machine, name: string): State | undefined {
  const instance = isStateName(name) ? instanceUnder(machine, name) : undefined;
  if (instance && machine.run.kind === 'tool') machine.confirmed.add(lastName(instance.class?.node.name));
  return instance && rootState({ access: 'state', wraps: true }, instance);
}

function instanceUnder(machine: Machine, property: string): ObjectValue | undefined {
  const node = machine.sources.survey.classesByName.get(soleType(machine, property)[0] ?? '');
  const type = node && classOf(machine, node);
  return type && blankInstance(machine, type);
}
