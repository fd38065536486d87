import { ts } from '#ts-morph';
import type { Machine } from '../machine.js';
import { noteMember } from '../routes/notes.js';
import type { Scope } from '../scope.js';
import { findBinding, valueOf } from '../scope.js';
import { isAccess, lastName, unwrap } from '../source/syntax.js';
import { captured } from '../state/captured.js';
import { isRoot, read } from '../state/record.js';
import { writeVariable } from '../state/variables.js';
import { patch } from '../state/writes.js';
import type { Value } from '../values.js';
import { optionsOf, union, UNKNOWN } from '../values.js';
import { comesFromState, propertyKeys } from './bindings.js';
import { evaluateQuietly } from './expressions.js';
import { accessKeys, member, setMember } from './members.js';
import { concatenate } from './operators.js';

/** Assigns to a variable, a member or a destructuring target. */
export function assignTo(machine: Machine, node: ts.Expression, value: Value, scope: Scope): void {
  const target = unwrap(node);
  if (ts.isIdentifier(target)) assignVariable(machine, target, value, scope);
  else if (isAccess(target)) {
    const owner = evaluateQuietly(machine, target.expression, scope);
    noteMember(machine, owner, lastName(target), [value], target);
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
  writeVariable(machine, name, binding, value);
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
