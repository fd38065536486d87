import { ts } from '#ts-morph';
import type { Machine } from '../machine.js';
import { createObject } from '../machine.js';
import type { Scope } from '../scope.js';
import { descend, isRoot, readSpread } from '../state/record.js';
import { readWhole } from '../state/whole.js';
import { noteObject, noteProperty } from '../tools/definitions.js';
import type { Key, ObjectValue, Value } from '../values.js';
import { distinct, literal, loosen, optionsOf, unguessed, union, UNKNOWN } from '../values.js';
import { propertyKeys } from './bindings.js';
import { createClosure } from './calls.js';
import { evaluate } from './expressions.js';
import { exportsOf } from './modules.js';

export function evaluateObject(machine: Machine, node: ts.ObjectLiteralExpression, scope: Scope): Value {
  const object = createObject(machine);
  for (const property of node.properties) {
    if (ts.isSpreadAssignment(property)) {
      spreadInto(machine, object, evaluate(machine, property.expression, scope), property);
      continue;
    }
    let value = UNKNOWN;
    if (ts.isPropertyAssignment(property)) value = evaluate(machine, property.initializer, scope);
    else if (ts.isShorthandPropertyAssignment(property)) value = evaluate(machine, property.name, scope);
    else if (ts.isMethodDeclaration(property)) value = createClosure(machine, property, scope, object);
    for (const key of propertyKeys(machine, property.name, scope)) define(machine, object, key, value, property);
  }
  noteObject(machine, object, node);
  return object;
}

export function define(machine: Machine, object: ObjectValue, key: Key, value: Value, node: ts.Node): void {
  if (key.name === null) {
    object.computed.push({ value, node, prefix: key.prefix });
    return;
  }
  // As with a setter, a computed key that was passed in is shown where it was chosen.
  const passed = machine.run.stack.some((frame) => frame.call && frame.call === key.passedAt);
  object.properties.set(key.name, { value, node: passed ? key.passedAt! : node });
  noteProperty(machine, key.name, value);
}

export function spreadInto(machine: Machine, object: ObjectValue, source: Value, node: ts.Node): void {
  const options = optionsOf(source);
  // In `sessions.get(id) ?? { legs: [] }` the object is the session's first value, not a change to it.
  const hasSession = options.some((option) => option.kind === 'state' && isRoot(option));
  for (const option of options) {
    if (hasSession && option.kind === 'object') continue;
    if (option.kind === 'state') object.spreads.push(readSpread(machine, option, node));
    const plain = unguessed(option);
    if (plain.kind === 'object' && plain !== object && (plain === option || isConstant(machine, plain))) {
      for (const [name, property] of plain.properties) {
        const before = object.properties.get(name)?.value ?? UNKNOWN;
        // One of several alternatives does not surely replace what was there.
        const value = options.length > 1 ? loosen(union([before, property.value])) : property.value;
        object.properties.set(name, { value, node: property.node });
      }
      machine.run.steps += plain.properties.size;
      object.computed = [...new Set([...object.computed, ...plain.computed])].slice(0, 32);
      object.spreads = distinct([...object.spreads, ...plain.spreads]);
    } else if (plain.kind === 'module') {
      for (const [name, value] of exportsOf(machine, plain.module)) define(machine, object, { name }, value, node);
    } else if (!['literal', 'state', 'object'].includes(option.kind)) object.spreads.push(option);
  }
}

/** An object with functions in it is a definition, whatever it was guessed to be. */
function isConstant(machine: Machine, object: ObjectValue): boolean {
  return [...object.properties.values()].some(
    ({ value }) => value.kind === 'function' || machine.definitionOf.has(value),
  );
}

/** The keys and values of an object, a `Map` or a module. Leave `node` out if only the keys are used, which reads no value. */
export function entriesOf(machine: Machine, source: Value, node?: ts.Node): [Value, Value][] {
  return optionsOf(source).flatMap((option): [Value, Value][] => {
    if (node && option.kind === 'state') readWhole(machine, option, node);
    const plain = unguessed(option);
    if (plain.kind === 'literal') return [];
    if (plain.kind === 'state') return [[UNKNOWN, descend(plain, { name: null })]];
    if (plain.kind === 'module') return exportsOf(machine, plain.module).map(([name, value]) => [literal(name), value]);
    if (plain.kind !== 'object') return [[UNKNOWN, UNKNOWN]];
    return [
      ...[...plain.properties].map(([name, { value }]): [Value, Value] => [literal(name), loosen(value)]),
      ...plain.computed.map(({ prefix, value }): [Value, Value] => [
        prefix ? { kind: 'text', prefix } : UNKNOWN,
        value,
      ]),
      ...plain.spreads.map((): [Value, Value] => [UNKNOWN, UNKNOWN]),
    ];
  });
}
