import { ts } from 'ts-morph';
import { createList, createObject } from '../machine.js';
import type { Machine } from '../machine.js';
import { declare, findBinding, valueOf } from '../scope.js';
import type { Scope } from '../scope.js';
import { isAccess, unwrap } from '../source/syntax.js';
import { isRoot, patch, read } from '../state/record.js';
import { captured } from '../state/roots.js';
import { noteVariable } from '../tools/definitions.js';
import { keysOf, mapOptions, optionsOf, union, UNKNOWN } from '../values.js';
import type { Key, Value } from '../values.js';
import { evaluate, evaluateQuietly } from './expressions.js';
import { itemsOf } from './lists.js';
import { accessKeys, member, setMember } from './members.js';
import { spreadInto } from './objects.js';
import { concatenate } from './operators.js';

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
      part = union(keys.map((key) => member(machine, value, key)));
      if (ts.isIdentifier(element.name) && comesFromState(value)) part = read(machine, part, element);
    }
    bindPattern(machine, element.name, withDefault(machine, part, element.initializer, scope), scope);
  }
}

/** Whether taking a member of the value takes something out of the session. */
export function comesFromState(value: Value): boolean {
  return optionsOf(value).some(
    (option) => option.kind === 'state' || (option.kind === 'object' && option.spreads.some(comesFromState)),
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

/** Assigns to a variable, a member or a destructuring target. */
export function assignTo(machine: Machine, node: ts.Expression, value: Value, scope: Scope): void {
  const target = unwrap(node);
  if (ts.isIdentifier(target)) assignVariable(machine, target, value, scope);
  else if (isAccess(target)) {
    const owner = evaluateQuietly(machine, target.expression, scope);
    for (const key of accessKeys(machine, target, scope)) setMember(machine, owner, key, value, target);
  } else if (ts.isBinaryExpression(target)) assignTo(machine, target.left, UNKNOWN, scope);
  else if (ts.isSpreadElement(target)) assignTo(machine, target.expression, UNKNOWN, scope);
  else if (ts.isArrayLiteralExpression(target)) {
    for (const [index, element] of target.elements.entries()) {
      assignTo(machine, element, member(machine, value, { name: String(index) }), scope);
    }
  } else if (ts.isObjectLiteralExpression(target)) {
    for (const property of target.properties) {
      if (!ts.isPropertyAssignment(property) && !ts.isShorthandPropertyAssignment(property)) continue;
      const part = union(propertyKeys(machine, property.name, scope).map((key) => member(machine, value, key)));
      const destination = ts.isPropertyAssignment(property) ? property.initializer : property.name;
      assignTo(machine, destination, comesFromState(value) ? read(machine, part, property) : part, scope);
    }
  }
}

function assignVariable(machine: Machine, name: ts.Identifier, value: Value, scope: Scope): void {
  const binding = findBinding(scope, name.text);
  if (!binding) return;
  const before = valueOf(binding);
  if (isAccumulated(name)) {
    // After `id += digit` or `count++`, the first value is at most the start of a key.
    binding.value = concatenate(before, UNKNOWN);
    return;
  }
  if (binding.scope.run !== machine.run && value.kind === 'object') {
    // `state = { ...state, port }` on a variable that outlives the call.
    const held = optionsOf(captured(machine, name.text, binding, before));
    const session = held.find((option) => option.kind === 'state' && isRoot(option) && option.root.guess);
    if (session?.kind === 'state') return patch(machine, session, value, name, 'update');
  }
  if (value.kind === 'object') value.name ??= name.text;
  // Both sides of a branch are walked, so only an assignment beside the declaration surely replaces the value.
  const replaces = binding.scope === scope && ts.isExpressionStatement(name.parent.parent);
  binding.value = replaces ? value : union([before, value]);
}

function isAccumulated({ parent }: ts.Identifier): boolean {
  if (ts.isBinaryExpression(parent)) return parent.operatorToken.kind === ts.SyntaxKind.PlusEqualsToken;
  return ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent);
}
