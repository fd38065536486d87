import { ts } from '#ts-morph';
import { isConnectionName, isServiceName, isStateName } from '../../../guess/variables.js';
import { setColumn, takeColumn } from '../database/rows.js';
import type { Machine } from '../machine.js';
import type { Scope } from '../scope.js';
import { asConnection, guessObject, isHandedIn } from '../state/captured.js';
import { descend, isRoot, unwrapsTo } from '../state/record.js';
import { carried, guessed, heldInstance, heldState } from '../state/roots.js';
import { seed } from '../state/seeds.js';
import { putRecord, putSession, sessionIn } from '../state/tables.js';
import { patch, write } from '../state/writes.js';
import { noteProperty } from '../tools/definitions.js';
import type { Key, ObjectValue, State, Value } from '../values.js';
import { isNothing, keysOf, loosen, mapOptions, optionsOf, stringOf, UNDEFINED, union, UNKNOWN } from '../values.js';
import { getterOf, inheritedMember, staticMember } from './classes.js';
import { evaluate } from './expressions.js';
import { condense } from './lists.js';
import { exportOf, exportsOf } from './modules.js';

export function accessKeys(
  machine: Machine,
  node: ts.PropertyAccessExpression | ts.ElementAccessExpression,
  scope: Scope,
): Key[] {
  if (ts.isPropertyAccessExpression(node)) return [{ name: node.name.text }];
  return keysOf(evaluate(machine, node.argumentExpression, scope));
}

/** The value of `owner[key]`. The caller notes the read, since it knows whether the value is used. */
export function member(machine: Machine, owner: Value, key: Key, node?: ts.Node): Value {
  machine.run.steps += optionsOf(owner).length;
  return mapOptions(owner, (value) => takeColumn(machine, value, key, memberOf(machine, value, key, node), node));
}

function memberOf(machine: Machine, value: Value, key: Key, node: ts.Node | undefined): Value {
  const { name } = key;
  switch (value.kind) {
    case 'state':
      return stateMember(machine, value, key, node);
    case 'carrier':
      return carried(machine, value, name ?? '');
    case 'object':
      return objectMember(
        machine,
        value,
        key,
        node && ts.isElementAccessExpression(node) ? node.argumentExpression : undefined,
      );
    case 'list':
      if (name !== null && !/^\d+$/.test(name)) return UNKNOWN;
      return (
        (name !== null && value.exact ? value.items[Number(name)] : loosen(union(condense(machine, value.items)))) ??
        UNKNOWN
      );
    case 'module':
      if (name === null) return union(exportsOf(machine, value.module).map(([, exported]) => exported));
      return exportOf(machine, value.module, name) ?? UNKNOWN;
    case 'class':
      return name === null ? UNKNOWN : staticMember(value, name);
    case 'external':
      if (name === null || value.path.length > 8) return UNKNOWN;
      return {
        kind: 'external',
        from: value.from,
        framework: value.framework,
        path: [...value.path, name],
        receiver: value.madeBy ? value : undefined,
      };
    case 'literal':
      return isNothing(value) ? { ...UNDEFINED, loose: value.loose } : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

function stateMember(machine: Machine, state: State, key: Key, node: ts.Node | undefined): Value {
  const { name } = key;
  if (state.path.join('.') === machine.run.unset) return UNDEFINED;
  if (!isRoot(state) && (name === 'length' || name === 'size')) return descend(state, { name: null });
  const computed = name !== null && state.known && getterOf(machine, state.known, name, state, node);
  if (computed && !unwrapsTo(state, name)) return computed;

  const found = state.known && member(machine, state.known, key);
  const known = found && found.kind !== 'unknown' && !isNothing(found) ? found : undefined;
  if (isRoot(state) && isConnectionName(name ?? '') && (state.root.isContext || (state.root.guess && found)))
    return asConnection(machine, known ?? UNKNOWN);
  if (known && state.root.guess && isConfiguration(machine, state, known, name)) return known;
  if (name !== null && unwrapsTo(state, name))
    return heldState(machine, state, name, known?.kind === 'object' ? known : undefined);
  const held = name !== null && state.root.isContext && isRoot(state) && heldInstance(machine, name);
  if (held) return held;
  if (state.root.guess && isRoot(state) && isServiceName(name ?? '') && known?.kind === 'object') return known;
  return { ...descend(state, key), known };
}

/** Whether a member of an object that was only guessed to be the session is plainly something else. */
function isConfiguration(machine: Machine, { root }: State, value: Value, name: string | null): boolean {
  if (stringOf(value))
    return !root.guess?.some(isStateName) && !machine.sources.survey.assignedProperties.has(name ?? '');
  return (
    ['function', 'class', 'module', 'carrier', 'state'].includes(value.kind) ||
    (value.kind === 'external' && Boolean(value.framework))
  );
}

/** Also serves `Map#get`. `keyNode` is the expression that gave the key. */
export function objectMember(machine: Machine, object: ObjectValue, key: Key, keyNode?: ts.Node): Value {
  const { name, prefix = '' } = key;
  const computed = (): Value[] => object.computed.map((property) => property.value);
  if (name === null) {
    object.searchedIn = machine.run;
    const session = keyNode && object.properties.size === 0 && sessionIn(machine, object, keyNode);
    if (session) return session;
    const named: Value[] = [];
    for (const [each, { value }] of object.properties) if (each.startsWith(prefix)) named.push(value);
    const spread = object.spreads.map((value) => member(machine, value, key));
    return union([...named, ...computed(), ...spread, { ...UNDEFINED, loose: true }]);
  }

  const own = object.properties.get(name)?.value;
  const changes = machine.sources.survey.assignedProperties.has(name) || object.isMap;
  if (own && object.class && object.run !== machine.run && machine.run.kind !== 'module') {
    if (isConnectionName(name)) return asConnection(machine, own);
    if (isStateName(name) && own.kind === 'object') return guessObject(machine, own, [name]);
    // What a tool's own class is handed outlives the call, as a factory's parameter does.
    const isTools = machine.run.kind === 'tool' && machine.run.start === object.class.node;
    if (isTools && !isServiceName(name) && isHandedIn(object.properties.get(name)!))
      return mapOptions(own, (option) =>
        option.kind === 'object'
          ? guessObject(machine, option, [name])
          : option.kind === 'unknown'
            ? guessed([name])
            : option,
      );
  }
  if (own) return changes || object.spreads.length > 0 ? loosen(own) : own;
  if (object.class) return inheritedMember(machine, object, name);
  const others = [...object.spreads.map((value) => member(machine, value, key)), ...computed()];
  if (others.length > 0) return loosen(union(others));
  return { ...UNDEFINED, loose: changes || (object.properties.size === 0 && object.name !== undefined) };
}

/** Carries out `owner[key] = value`. */
export function setMember(machine: Machine, owner: Value, key: Key, value: Value, node: ts.Node): void {
  for (const target of optionsOf(owner)) {
    if (target.kind === 'object') {
      setProperty(
        machine,
        target,
        key,
        value,
        node,
        ts.isElementAccessExpression(node) ? node.argumentExpression : undefined,
      );
    } else if (target.kind === 'class') setProperty(machine, target.statics, key, value, node);
    else if (target.kind === 'list') {
      target.items.push(value);
      target.exact = false;
    } else if (target.kind === 'state' && value.kind !== 'function') {
      if (unwrapsTo(target, key.name) && value.kind === 'object') {
        patch(machine, heldState(machine, target, key.name!, undefined), value, node, 'in place');
      } else {
        const isLength = key.name === 'length' && !isRoot(target);
        write(machine, descend(target, isLength ? { name: null } : key), value, node, 'in place');
      }
    } else if (target.kind === 'carrier') {
      const replaced = member(machine, target, key);
      if (replaced.kind !== 'state') continue;
      if (!isRoot(replaced)) {
        if (value.kind !== 'function') write(machine, replaced, value, node, 'in place');
      } else if (machine.run.kind === 'tool') patch(machine, replaced, value, node, 'in place');
      else seed(machine, replaced, value, node);
    } else setColumn(machine, target, key, value, node);
  }
}

/** Also serves `Map#set`. */
export function setProperty(
  machine: Machine,
  object: ObjectValue,
  key: Key,
  value: Value,
  node: ts.Node,
  keyNode?: ts.Node,
): void {
  if (key.name === null) {
    const session = keyNode && sessionIn(machine, object, keyNode);
    if (session) return putSession(machine, object, session, value, node);
    putRecord(machine, object, value, node);
    if (object.computed.length < 32) object.computed.push({ value, node, prefix: key.prefix });
    return;
  }
  if (value.kind === 'object') value.name ??= key.name;
  noteProperty(machine, key.name, value);
  const before = object.properties.get(key.name)?.value;
  object.properties.set(key.name, { value: before ? union([before, value]) : loosen(value), node });
}
