// What the language's own functions do with what they are given.
import { ts } from '#ts-morph';
import { outermost } from '../describe/uses.js';
import { isAccess, lastName, unwrap } from '../source/syntax.js';
import type { Declaration } from './variables.js';
import { chainOf, declarationOf, isConstant } from './variables.js';

const SAME = /^(JSON\.(parse|stringify)|structuredClone|Promise\.(resolve|all)|Object\.freeze|Array\.from)$/;
const COMPUTES =
  /^(String|Number|Boolean|Date|Math|Array|Object|Intl|\w*Error|Set|Map|URL\w*|parse(Int|Float)|encodeURI\w*)\b/;
// Query builders also have a `filter`, a `match` and a `values`, so a method that is handed data must be one of these.
const COMPARES = /^(includes|has|indexOf|startsWith|endsWith|test|concat|replace|replaceAll)$/;
const ADDS = /^(push|unshift|add|set|append)$/;
const ITERATES = /^(map|flatMap|forEach|filter|find|findLast|some|every)$/;

export function methodName({ expression }: ts.CallExpression | ts.NewExpression): string {
  return isAccess(unwrap(expression)) ? lastName(expression) : '';
}

export function receiverOf({ expression }: ts.CallExpression | ts.NewExpression): ts.Expression | undefined {
  const callee = unwrap(expression);
  return isAccess(callee) ? callee.expression : undefined;
}

function globalName({ expression }: ts.CallExpression | ts.NewExpression): string {
  const { root, keys } = chainOf(expression);
  return ts.isIdentifier(root) && !declarationOf(root) ? [root.text, ...keys].join('.') : '';
}

/** Whether it is made for what it does, and not only for what it returns. */
export function isForEffect(call: ts.CallExpression | ts.NewExpression): boolean {
  const { parent } = outermost(call);
  return ts.isAwaitExpression(call.parent) || ts.isExpressionStatement(parent) || ts.isVoidExpression(parent);
}

/** Whether the result has the shape of the first argument. */
export function keepsShape(call: ts.CallExpression | ts.NewExpression): boolean {
  return SAME.test(globalName(call)) || methodName(call) === 'parse';
}

/** Whether the arguments go nowhere but into the result. */
export function onlyComputes(call: ts.CallExpression | ts.NewExpression): boolean {
  const name = globalName(call);
  if (name === 'Object.assign' || isForEffect(call)) return false;
  return COMPUTES.test(name) || COMPARES.test(methodName(call));
}

export const adds = (call: ts.CallExpression): boolean => ADDS.test(methodName(call));

export const iterates = (call: ts.CallExpression): boolean => ITERATES.test(methodName(call));

export function isDataMethod(call: ts.CallExpression): boolean {
  return [Array, String, Number, Date, Map].some((type) => methodName(call) in type.prototype);
}

/** The call of a list's method or of `then` that a function is written in. */
export function inlineCallOf(callback: ts.Node): ts.CallExpression | undefined {
  const call = callback.parent;
  return ts.isCallExpression(call) && (iterates(call) || methodName(call) === 'then') ? call : undefined;
}

/** Whether nothing else can hold what a variable starts as. */
export function isFresh(declaration: Declaration): boolean {
  const node = ts.isVariableDeclaration(declaration) && declaration.initializer && unwrap(declaration.initializer);
  if (!node) return false;
  if (ts.isNewExpression(node)) return onlyComputes(node);
  if (ts.isCallExpression(node)) return keepsShape(node);
  return ts.isObjectLiteralExpression(node) || ts.isArrayLiteralExpression(node) || isConstant(node);
}
