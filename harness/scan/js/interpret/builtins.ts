import { ts } from '#ts-morph';
import { setColumn } from '../database/rows.js';
import { noteRequest } from '../describe/exits.js';
import type { Machine } from '../machine.js';
import { createList, createObject } from '../machine.js';
import { read } from '../state/record.js';
import { readWhole } from '../state/whole.js';
import { patch } from '../state/writes.js';
import type { Literal, ObjectValue, Value } from '../values.js';
import { keysOf, NOW, optionsOf, stringOf, UNDEFINED, union, UNKNOWN } from '../values.js';
import { comesFromState } from './bindings.js';
import type { Call } from './calls.js';
import { callValue } from './calls.js';
import { callListMethod, itemsOf } from './lists.js';
import { member, objectMember, setMember, setProperty } from './members.js';
import { define, entriesOf, spreadInto } from './objects.js';
import { has, not } from './operators.js';
import { walkCallbacks } from './unread.js';

/** Carries out a call of a global, such as `Object.assign`. None but those listed here can change the session. */
export function callGlobal(machine: Machine, name: string, call: Call): Value {
  const { node, args } = call;
  const [first = UNDEFINED, second = UNKNOWN, third = UNKNOWN] = args;
  switch (name) {
    case 'Object.freeze':
    case 'Object.seal':
    case 'Promise.resolve':
    case 'Promise.all':
    case 'Proxy':
      return first;
    case 'String':
    case 'Symbol':
    case 'Symbol.for':
      return stringOf(first) === undefined ? UNKNOWN : first;
    case 'Date':
    case 'Date.now':
      for (const arg of args) readWhole(machine, arg, node);
      return args.length === 0 ? NOW : UNKNOWN;
    case 'Boolean':
      return not(not(first));
    case 'Object.keys':
    case 'Object.values':
    case 'Object.entries':
      return listEntries(machine, first, name.slice('Object.'.length), node);
    case 'Object.create':
      return createObject(machine);
    case 'Object.fromEntries':
      return fromEntries(machine, first, node);
    case 'Map':
    case 'WeakMap':
      return Object.assign(fromEntries(machine, first, node), { isMap: true });
    case 'Set':
    case 'Array.from': {
      const list = createList(machine, [...itemsOf(machine, first, node)], first.kind === 'list' && first.exact);
      return args.length > 1 ? callListMethod(machine, list, 'map', { node, args: [second] })! : list;
    }
    case 'Object.assign':
      for (const source of args.slice(1)) assignAll(machine, first, source, node);
      return first;
    case 'Object.hasOwn':
    case 'Object.prototype.hasOwnProperty.call':
    case 'Reflect.has':
      return has(machine, first, second, node);
    case 'Reflect.get': {
      const value = union(keysOf(second).map((key) => member(machine, first, key)));
      return comesFromState(first) ? read(machine, value, node) : value;
    }
    case 'Reflect.set':
    case 'Reflect.deleteProperty':
      for (const key of keysOf(second))
        setMember(machine, first, key, name === 'Reflect.set' ? third : UNDEFINED, node);
      return UNKNOWN;
    case 'JSON.stringify':
      readWhole(machine, first, node);
      return { kind: 'text', prefix: '', encodes: first };
    default:
      if (name === 'fetch') noteRequest(machine, name, call);
      // Logging the session passes nothing on.
      if (!name.startsWith('console.')) for (const arg of args) readWhole(machine, arg, node);
      walkCallbacks(machine, call);
      return UNKNOWN;
  }
}

function assignAll(machine: Machine, target: Value, source: Value, node: ts.Node): void {
  for (const option of optionsOf(target)) {
    if (option.kind === 'state') patch(machine, option, source, node, 'in place');
    else if (option.kind === 'object') spreadInto(machine, option, union([source, UNDEFINED]), node);
    else
      for (const [key, value] of entriesOf(machine, source)) setColumn(machine, option, keysOf(key)[0]!, value, node);
  }
}

function listEntries(machine: Machine, source: Value, part: string, node: ts.Node): Value {
  const items = entriesOf(machine, source, part === 'keys' ? undefined : node).map((entry) =>
    part === 'entries' ? createList(machine, entry, true) : entry[part === 'keys' ? 0 : 1],
  );
  return createList(machine, items, false);
}

function fromEntries(machine: Machine, entries: Value, node: ts.Node): ObjectValue {
  const object = createObject(machine);
  for (const entry of itemsOf(machine, entries, node)) {
    const value = member(machine, entry, { name: '1' });
    for (const key of keysOf(member(machine, entry, { name: '0' }))) define(machine, object, key, value, node);
  }
  return object;
}

export function callMapMethod(machine: Machine, map: ObjectValue, name: string, { node, args }: Call): Value {
  const [first = UNKNOWN, second = UNKNOWN] = args;
  const keyNode = ts.isCallExpression(node) ? node.arguments[0] : undefined;
  if (name === 'has') map.searchedIn = machine.run;
  if (name === 'get') return union(keysOf(first).map((key) => objectMember(machine, map, key, keyNode)));
  if (name === 'keys' || name === 'values' || name === 'entries') return listEntries(machine, map, name, node);
  if (name === 'set') {
    for (const key of keysOf(first)) setProperty(machine, map, key, second, node, keyNode);
    return map;
  }
  if (name === 'forEach') {
    for (const [key, value] of entriesOf(machine, map, node))
      callValue(machine, first, { node, args: [value, key], inline: true });
  }
  return UNKNOWN;
}

/** The string methods that keys are built with; `undefined` for any other. */
export function callStringMethod(text: Literal, name: string, { args }: Call): Value | undefined {
  const { value } = text;
  if (typeof value !== 'string') return undefined;
  if (name === 'toLowerCase' || name === 'toUpperCase' || name === 'trim' || name === 'toString') {
    return { ...text, value: value[name]() };
  }
  const part = stringOf(args[0]);
  if (part === undefined || (name !== 'startsWith' && name !== 'endsWith' && name !== 'includes')) return undefined;
  return { kind: 'literal', value: value[name](part), loose: text.loose };
}
