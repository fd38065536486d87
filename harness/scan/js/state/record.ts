import type { ts } from 'ts-morph';
import { isHolderName, isRuntimeName } from '../../../guess/variables.js';
import type { Access, Machine } from '../machine.js';
import type { Key, State, Value } from '../values.js';
import { mapOptions, UNDEFINED } from '../values.js';

export function isRoot(state: State): boolean {
  return state.path.length === 0 && !state.open;
}

/** The value under a key of the session, or of something in it. */
export function descend(state: State, { name, prefix, passedAt }: Key): State {
  const { root, path } = state;
  const below: State = { kind: 'state', root, path, passedAt: state.passedAt ?? passedAt };
  if (state.open) return { ...below, open: true, prefix: state.prefix, read: state.read };
  if (name === null && path.length === 0) return { ...below, open: true, prefix };
  // A position in a list is not a key, and a walk down a linked structure has to end.
  if (name === null || /^\d+$/.test(name) || path.length >= 8) return { ...below, open: true, read: state.read };
  return { ...below, path: [...path, name] };
}

/** Whether the member of a wrapper is the session itself, as `context` is in `store.context`. */
export function unwrapsTo(state: State, name: string | null): boolean {
  const { root, path } = state;
  if (name === null || state.open) return false;
  // In a tool's context it may be one step further in, as in `context.network.state`.
  if (path.length === 1)
    return Boolean(root.isContext) && /^(state|session|memory|userData)$/.test(name) && isRuntimeName(path[0]!);
  return isRoot(state) && (name === 'data' ? Boolean(root.holdsData) : Boolean(root.wraps) && isHolderName(name));
}

export function record(machine: Machine, kind: Access['kind'], state: State, node: ts.Node): Access {
  const { stack, accesses } = machine.run;
  // The line worth showing is the one that chose the key, not the inside of a general setter.
  const frame = stack.find(({ call, onState }) => call && (onState || call === state.passedAt));
  const key = state.path.length > 0 ? state.path.join('.') : null;
  const access: Access = {
    kind,
    root: state.root,
    key,
    prefix: state.prefix,
    node: frame?.call ?? node,
    run: machine.run,
  };
  if (machine.run.kind !== 'tool') access.through = stack.map((each) => each.function);
  accesses.push(access);
  machine.effects++;
  return access;
}

/** Notes that a value was taken out of the session, and returns it. */
export function read(machine: Machine, value: Value, node: ts.Node): Value {
  return mapOptions(value, (option) => {
    if (option.kind !== 'state' || isRoot(option)) return option;
    // Looking inside a value that has been read adds no key.
    if (option.read?.run === machine.run) {
      option.read.isUsed = true;
      return option;
    }
    const access = record(machine, 'read', option, node);
    return access.key === machine.run.unset ? UNDEFINED : { ...option, read: access, passedAt: undefined };
  });
}

/** Notes a spread of the value, and returns it marked so that writing it back can cancel the read. */
export function readSpread(machine: Machine, state: State, node: ts.Node): State {
  return isRoot(state) ? { ...state, read: record(machine, 'read', state, node) } : state;
}
