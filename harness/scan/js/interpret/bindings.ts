import { ts } from '#ts-morph';
import type { Machine } from '../machine.js';
import { createList, createObject } from '../machine.js';
import type { Scope } from '../scope.js';
import { declare } from '../scope.js';
import { read } from '../state/record.js';
import { noteVariable } from '../tools/definitions.js';
import type { Key, Value } from '../values.js';
import { keysOf, mapOptions, optionsOf, union, UNKNOWN } from '../values.js';
import { evaluate } from './expressions.js';
import { itemsOf } from './lists.js';
import { member } from './members.js';
import { spreadInto } from './objects.js';

/** Declares a name, or each name in a destructuring pattern. */
export function bindPattern(
  machine: Machine,
  name: ts.BindingName,
  value: Value,
  scope: Scope,
  type?: ts.TypeNode,
): void {
  if (ts.isIdentifier(name)) {
    if (value.kind === 'object') value.name ??= name.text;
    noteVariable(machine, name.text, value);
    declare(scope, name.text, value, type);
    return;
  }
  const taken: Key[] = [];
  for (const [index, element] of name.elements.entries()) {
    if (ts.isOmittedExpression(element)) continue;
    let part: Value;
    if (ts.isArrayBindingPattern(name)) {
      part = element.dotDotDotToken
        ? createList(machine, itemsOf(machine, value, element), false)
        : member(machine, value, { name: String(index) });
    } else if (element.dotDotDotToken) {
      part = restOf(machine, value, taken, element);
    } else {
      const keys = propertyKeys(machine, element.propertyName ?? (element.name as ts.Identifier), scope);
      taken.push(...keys);
      part = union(keys.map((key) => member(machine, value, key, element)));
      if (ts.isIdentifier(element.name) && comesFromState(value)) part = read(machine, part, element);
    }
    bindPattern(machine, element.name, withDefault(machine, part, element.initializer, scope), scope);
  }
}

/** Whether taking a member of the value takes something out of the session. */
export function comesFromState(value: Value): boolean {
  return optionsOf(value).some(
    (option) =>
      option.kind === 'state' ||
      (option.kind === 'carrier' && option.isConnection) ||
      (option.kind === 'object' && option.spreads.some(comesFromState)),
  );
}

function restOf(machine: Machine, value: Value, taken: Key[], node: ts.Node): Value {
  const rest = createObject(machine);
  spreadInto(machine, rest, value, node);
  for (const { name } of taken) if (name !== null) rest.properties.delete(name);
  return rest;
}

export function withDefault(
  machine: Machine,
  value: Value,
  initializer: ts.Expression | undefined,
  scope: Scope,
): Value {
  if (!initializer) return value;
  const fallback = evaluate(machine, initializer, scope);
  return mapOptions(value, (option) => {
    if (option.kind !== 'literal' || option.value !== undefined) return option;
    return option.loose ? union([fallback, UNKNOWN]) : fallback;
  });
}

export function propertyKeys(machine: Machine, name: ts.PropertyName, scope: Scope): Key[] {
  return ts.isComputedPropertyName(name) ? keysOf(evaluate(machine, name.expression, scope)) : [{ name: name.text }];
}
