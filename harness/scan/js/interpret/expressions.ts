import { ts } from '#ts-morph';
import { evaluateTagged } from '../database/statements.js';
import type { Machine } from '../machine.js';
import type { Scope } from '../scope.js';
import { findBinding, valueOf } from '../scope.js';
import { isAccess, unwrap } from '../source/syntax.js';
import { captured, capturedSelf } from '../state/captured.js';
import { read } from '../state/record.js';
import { asNamedStore } from '../state/stores.js';
import { annotated } from '../state/types.js';
import { readVariable } from '../state/variables.js';
import type { Value } from '../values.js';
import { literal, loosen, optionsOf, truthOf, UNDEFINED, union, UNKNOWN } from '../values.js';
import { comesFromState } from './bindings.js';
import { createClosure, evaluateCall } from './calls.js';
import { createClass } from './classes.js';
import { evaluateArray } from './lists.js';
import { accessKeys, member } from './members.js';
import { evaluateObject } from './objects.js';
import { concatenate, evaluateBinary, evaluateUnary } from './operators.js';

const { SyntaxKind: Kind } = ts;

/** Works out what an expression may be, noting what it does to the session on the way. */
export function evaluate(machine: Machine, node: ts.Expression, scope: Scope): Value {
  return evaluateAs(machine, node, scope, true);
}

/** The same for the object in a member access: `trip.vehicle.plate` reads the plate, not the whole vehicle. */
export function evaluateQuietly(machine: Machine, node: ts.Expression, scope: Scope): Value {
  return evaluateAs(machine, node, scope, false);
}

function evaluateAs(machine: Machine, node: ts.Expression, scope: Scope, reads: boolean): Value {
  machine.run.steps++;
  if (ts.isIdentifier(node)) {
    const value = evaluateName(machine, node, scope);
    if (reads) noteUse(value, node);
    return value;
  }
  if (isAccess(node)) {
    const owner = evaluateQuietly(machine, node.expression, scope);
    const value = union(accessKeys(machine, node, scope).map((key) => member(machine, owner, key, node)));
    return asNamedStore(machine, value, node) ?? (reads && comesFromState(owner) ? read(machine, value, node) : value);
  }
  if (ts.isStringLiteralLike(node)) return literal(node.text);
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return evaluateCall(machine, node, scope);
  if (ts.isBinaryExpression(node)) return evaluateBinary(machine, node, scope);
  if (ts.isObjectLiteralExpression(node)) return evaluateObject(machine, node, scope);
  if (ts.isArrayLiteralExpression(node)) return evaluateArray(machine, node.elements, scope);
  if (ts.isArrowFunction(node) || ts.isFunctionExpression(node)) return createClosure(machine, node, scope);
  if (ts.isAssertionExpression(node) || ts.isSatisfiesExpression(node)) {
    return annotated(machine, evaluateAs(machine, node.expression, scope, reads), node.type, scope);
  }
  if (unwrap(node) !== node) return evaluateAs(machine, (node as ts.ParenthesizedExpression).expression, scope, reads);
  if (ts.isTemplateExpression(node)) {
    const spans = node.templateSpans.flatMap((span) => [
      evaluate(machine, span.expression, scope),
      literal(span.literal.text),
    ]);
    return spans.reduce(concatenate, literal(node.head.text));
  }
  if (ts.isTaggedTemplateExpression(node)) return evaluateTagged(machine, node, scope);
  if (ts.isConditionalExpression(node)) {
    const truth = truthOf(evaluate(machine, node.condition, scope));
    const branches = truth === undefined ? [node.whenTrue, node.whenFalse] : [truth ? node.whenTrue : node.whenFalse];
    return union(branches.map((branch) => evaluate(machine, branch, scope)));
  }
  if (ts.isNumericLiteral(node)) return literal(Number(node.text));
  if (ts.isClassExpression(node)) return createClass(machine, node, scope);
  if (node.kind === Kind.TrueKeyword || node.kind === Kind.FalseKeyword) return literal(node.kind === Kind.TrueKeyword);
  if (node.kind === Kind.NullKeyword) return literal(null);
  if (node.kind === Kind.ThisKeyword) return capturedSelf(machine, scope.self ?? UNKNOWN);
  return evaluateUnary(machine, node, scope) ?? evaluateParts(machine, node, scope);
}

function evaluateName(machine: Machine, node: ts.Identifier, scope: Scope): Value {
  const name = node.text;
  const binding = findBinding(scope, name);
  if (!binding) return name === 'undefined' ? UNDEFINED : { kind: 'external', from: '', path: [name] };
  let value = valueOf(binding);
  if (scope.reassigned?.has(name)) {
    readVariable(machine, node, binding);
    value = loosen(value);
  }
  return asNamedStore(machine, value, node) ?? captured(machine, name, binding, value);
}

/** A value taken from the session is used by anything but a spread, which may only be writing it back. */
function noteUse(value: Value, name: ts.Identifier): void {
  for (const option of optionsOf(value)) {
    if (option.kind !== 'state' || !option.read) continue;
    const user = ts.findAncestor(name.parent, (node) => !isPassThrough(node));
    if (user && !ts.isSpreadElement(user) && !ts.isSpreadAssignment(user)) option.read.isUsed = true;
  }
}

function isPassThrough(node: ts.Node): boolean {
  if (!ts.isBinaryExpression(node)) return ts.isExpression(node) && unwrap(node) !== node;
  return node.operatorToken.kind === Kind.QuestionQuestionToken || node.operatorToken.kind === Kind.BarBarToken;
}

/** For syntax with no meaning of its own here, such as JSX: the parts may still read. */
function evaluateParts(machine: Machine, node: ts.Node, scope: Scope): Value {
  ts.forEachChild(node, (child) => {
    if (ts.isExpression(child)) evaluate(machine, child, scope);
    else if (!ts.isTypeNode(child)) evaluateParts(machine, child, scope);
  });
  return UNKNOWN;
}
