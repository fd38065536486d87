import type { ts } from 'ts-morph';
import type { Shape } from '../framework.js';
import type { Access, Machine } from '../machine.js';
import { functionsOf, isNothing, keysOf, mapOptions, optionsOf, UNDEFINED, UNKNOWN, unguessed } from '../values.js';
import type { Key, State, Value } from '../values.js';
import { isHolderName, isServiceKey, isServiceName } from './names.js';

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
  return Boolean(state.root.wraps) && isRoot(state) && name !== null && isHolderName(name);
}

function record(machine: Machine, kind: Access['kind'], state: State, node: ts.Node): Access {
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

/** Notes a use of every key at once, as in `JSON.stringify(state)`. */
export function readWhole(machine: Machine, value: Value, node: ts.Node): void {
  for (const state of rootsIn(value)) record(machine, 'read', state, node);
}

/** Notes that a value was handed to code that was not read. */
export function escape(machine: Machine, value: Value, node: ts.Node): void {
  for (const state of rootsIn(value, true)) {
    record(machine, state.root.access === 'snapshot' ? 'read' : 'escape', state, node);
  }
}

function rootsIn(value: Value, carriers = false, depth = 0): State[] {
  const inside = (values: Value[]): State[] =>
    depth < 3 ? values.flatMap((inner) => rootsIn(inner, carriers, depth + 1)) : [];
  return optionsOf(value).flatMap((option): State[] => {
    if (option.kind === 'state') return isRoot(option) ? [option] : [];
    if (option.kind === 'list') return inside(option.items);
    if (option.kind === 'object') return inside([...option.properties.values()].map((property) => property.value));
    if (option.kind !== 'carrier' || !carriers) return [];
    return !option.isArguments && isWritable(option.members)
      ? [{ kind: 'state', root: { access: 'state' }, path: [] }]
      : [];
  });
}

function isWritable(shape: Shape): boolean {
  return typeof shape === 'object' ? Object.values(shape).some(isWritable) : shape === 'state' || shape === 'store';
}

export function carriesState(value: Value): boolean {
  return rootsIn(value, true).some((state) => !state.root.guess);
}

/** Notes a write. `how` is `in place` for an assignment or a mutating method, which some SDKs do not persist. */
export function write(machine: Machine, target: State, value: Value, node: ts.Node, how: 'in place' | 'update'): void {
  const { root, path } = target;
  if (path.slice(0, -1).some(root.guess ? isServiceName : isServiceKey)) return;
  const copied = root.access === 'store' || (root.access === 'snapshot' && path.length <= 1 && !target.open);
  const kind = root.isNew && machine.run.kind !== 'tool' ? 'seed' : 'write';
  if (kind === 'seed' && isNothing(value)) return;
  const access = record(machine, how === 'in place' && copied ? 'discarded' : kind, target, node);
  access.clears = isNothing(value) && !(value.kind === 'literal' && value.loose) && !(target.open && path.length > 0);
  for (const source of spreadInto(value)) {
    if (source.read?.key === access.key) source.read.writtenBack = true;
  }
}

function spreadInto(value: Value): State[] {
  const parts = value.kind === 'object' ? value.spreads : value.kind === 'list' ? value.items : [];
  return parts.flatMap(optionsOf).filter((part) => part.kind === 'state');
}

/** Notes a write of each property of `update`. */
export function patch(machine: Machine, target: State, update: Value, node: ts.Node, how: 'in place' | 'update'): void {
  for (const option of optionsOf(update)) {
    if (option.kind === 'literal' || isSame(option, target)) continue;
    if (option.kind !== 'object') {
      write(machine, descend(target, { name: null }), UNKNOWN, node, how);
      continue;
    }
    for (const [name, property] of option.properties) {
      write(machine, descend(target, { name }), property.value, property.node, how);
    }
    for (const { prefix, value, node: place } of option.computed) {
      write(machine, descend(target, { name: null, prefix }), value, place, how);
    }
    for (const spread of option.spreads) {
      if (spread.kind === 'state' && spread.read && isSame(spread, target)) spread.read.writtenBack = true;
      patch(machine, target, spread, node, how);
    }
  }
}

function isSame(value: Value, state: State): boolean {
  return value.kind === 'state' && !value.open && value.path.join('.') === state.path.join('.');
}

/** Notes a spread of the value, and returns it marked so that writing it back can cancel the read. */
export function readSpread(machine: Machine, state: State, node: ts.Node): State {
  return isRoot(state) ? { ...state, read: record(machine, 'read', state, node) } : state;
}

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
      const below = descend(target, { name });
      const isSection = value.kind === 'object' && !value.class && !value.isMap && value.spreads.length === 0;
      if (isSection && value.properties.size > 0 && below.path.length < 3) seed(machine, below, value, place);
      else if (!optionsOf(value).every(isNothing) && !(option.class && functionsOf(value).length > 0))
        record(machine, 'seed', below, place);
    }
  }
}

export function seedKey(machine: Machine, target: State, node: ts.Node): void {
  record(machine, 'seed', target, node);
}
