import type { Json } from '../../../model/json.js';
import { conditionOf, partsOf, type Expression } from '../project/condition.js';
import type { Node } from '../project/tree.js';

/** CEL's macros, whose arguments read a name that the macro itself binds. */
const MACRO = /^(exists|exists_one|all|map|filter)$/;
const CONSTANT = /^(true|false|null|none)$/i;

export function expressionOf(node: Node | undefined): Expression | undefined {
  const condition = node && conditionOf(node);
  return condition?.kind === 'expression' ? condition.expression : undefined;
}

export function operandsOf(expression: Expression, kind: 'and' | 'or'): Expression[] {
  return expression.kind === kind ? expression.operands.flatMap((part) => operandsOf(part, kind)) : [expression];
}

/** The variables that an expression reads. */
export function namesRead(expression: Expression): string[] {
  const parts = partsOf(expression);
  const bound = parts.flatMap((part) =>
    part.kind === 'call' && MACRO.test(part.name) ? (part.operands[1] ?? []) : [],
  );
  const isBound = (path: string): boolean =>
    bound.some((name) => name.kind === 'name' && name.path === path.split(/[.[]/)[0]);
  const paths = parts.flatMap((part) => (part.kind === 'name' ? part.path : []));
  return [...new Set(paths)].filter((path) => !CONSTANT.test(path) && !isBound(path));
}

/** A name that is compared with a constant. */
export interface Comparison {
  path: string;
  operator: string;
  value: Json;
}

/** The comparison that an expression is, in either order or as a method call. */
export function comparisonOf(expression: Expression): Comparison | undefined {
  if (expression.kind !== 'compare' && expression.kind !== 'call') return undefined;
  const [operator, left, right] =
    expression.kind === 'compare'
      ? [expression.operator, expression.left, expression.right]
      : [expression.name, ...expression.operands];
  if (left?.kind === 'name' && right?.kind === 'value') return { path: left.path, operator, value: right.value };
  return /^[=!]=$/.test(operator) && left?.kind === 'value' && right?.kind === 'name'
    ? { path: right.path, operator, value: left.value }
    : undefined;
}

/** The name that an expression holds to some constants, with `==` or `IN`, and those constants. */
export function choiceOf(expression: Expression): { path: string; values: Json[] } | undefined {
  const comparison = comparisonOf(expression);
  if (comparison?.operator === '==') return { path: comparison.path, values: [comparison.value] };
  if (expression.kind !== 'compare' || expression.operator !== 'in') return undefined;
  const { left, right } = expression;
  return left.kind === 'name' && right.kind === 'list'
    ? { path: left.path, values: right.operands.flatMap((item) => (item.kind === 'value' ? [item.value] : [])) }
    : undefined;
}

/** The name that `x IS SET` or `has(x)` tests. */
export function nameTested(expression: Expression): string | undefined {
  const isHas = expression.kind === 'call' && expression.name === 'has';
  const operand = expression.kind === 'set' ? expression.operand : isHas ? expression.operands[0] : undefined;
  return operand?.kind === 'name' ? operand.path : undefined;
}

/**
 * The names that an expression tests with `!=` against a constant. For a missing value the vendor's documents disagree
 * on `x != null` in a `WHEN`, and on `x != false` in an `ENABLED_WHEN`.
 */
export function namesUnlike(expression: Expression | undefined, constant: false | null): string[] {
  const comparisons = (expression ? partsOf(expression) : []).map(comparisonOf);
  return comparisons.flatMap((each) => (each?.operator === '!=' && each.value === constant ? each.path : []));
}

export function isSame(a: Expression, b: Expression): boolean {
  return a.kind !== 'unknown' && JSON.stringify(a) === JSON.stringify(b);
}

function excludes(a: Expression, b: Expression): boolean {
  if (b.kind === 'not') return isSame(a, b.operand);
  const [one, other] = [comparisonOf(a), comparisonOf(b)];
  // Values of different types may be coerced to be equal.
  if (one?.operator !== '==' || one.path !== other?.path || typeof one.value !== typeof other.value) return false;
  return other.operator === (one.value === other.value ? '!=' : '==');
}

/** Whether no values could make it true. What is not understood could be. */
export function isAlwaysFalse(expression: Expression): boolean {
  if (expression.kind === 'value') return expression.value === false || expression.value === null;
  if (expression.kind === 'not') return expression.operand.kind === 'value' && expression.operand.value === true;
  if (expression.kind === 'call') return expression.name === 'CONTAINS';
  if (expression.kind === 'or') return expression.operands.every(isAlwaysFalse);
  if (expression.kind !== 'and') return false;
  const parts = operandsOf(expression, 'and');
  return parts.some((part) => isAlwaysFalse(part) || parts.some((other) => excludes(part, other)));
}
