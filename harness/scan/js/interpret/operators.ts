import { ts } from '#ts-morph';
import { GAP, opensAsSql } from '../../../notation/sql-columns.js';
import type { Machine } from '../machine.js';
import type { Scope } from '../scope.js';
import { changedBy } from '../source/survey.js';
import { isAccess, isAssignment, unwrap } from '../source/syntax.js';
import { read } from '../state/record.js';
import type { Literal, Value } from '../values.js';
import { isNothing, keysOf, literal, mapOptions, optionsOf, truthOf, UNDEFINED, union, UNKNOWN } from '../values.js';
import { assignTo } from './assignments.js';
import { comesFromState } from './bindings.js';
import { evaluate, evaluateQuietly } from './expressions.js';
import { member } from './members.js';

const { SyntaxKind: Kind } = ts;
const MAX_TEXT = 20_000;

export function evaluateBinary(machine: Machine, node: ts.BinaryExpression, scope: Scope): Value {
  const operator = node.operatorToken.kind;
  if (isAssignment(operator)) return evaluateAssignment(machine, node, scope);
  const left = evaluate(machine, node.left, scope);
  const evaluateRight = (): Value => evaluate(machine, node.right, scope);

  switch (operator) {
    case Kind.AmpersandAmpersandToken:
      if (truthOf(left) !== undefined) return truthOf(left) ? evaluateRight() : left;
      // The left side survives only when it is falsy, and then it is not part of the session.
      return union([literal(false), UNDEFINED, evaluateRight()]);
    case Kind.BarBarToken:
      return orElse(left, (option) => !option.value, evaluateRight);
    case Kind.QuestionQuestionToken:
      return orElse(left, isNothing, evaluateRight);
    case Kind.PlusToken:
      return concatenate(left, evaluateRight());
    case Kind.CommaToken:
      return evaluateRight();
    case Kind.EqualsEqualsEqualsToken:
    case Kind.EqualsEqualsToken:
      return equals(left, evaluateRight(), operator === Kind.EqualsEqualsEqualsToken);
    case Kind.ExclamationEqualsEqualsToken:
    case Kind.ExclamationEqualsToken:
      return not(equals(left, evaluateRight(), operator === Kind.ExclamationEqualsEqualsToken));
    case Kind.InKeyword:
      return has(machine, evaluateRight(), left, node);
    default:
      return compare(operator, left, evaluateRight());
  }
}

function evaluateAssignment(machine: Machine, node: ts.BinaryExpression, scope: Scope): Value {
  const operator = node.operatorToken.kind;
  let value = evaluate(machine, node.right, scope);
  if (operator === Kind.QuestionQuestionEqualsToken || operator === Kind.BarBarEqualsToken) {
    assignTo(machine, node.left, value, scope);
    return union([evaluateQuietly(machine, node.left, scope), value]);
  }
  if (operator !== Kind.EqualsToken) value = UNKNOWN;
  assignTo(machine, node.left, value, scope);
  return value;
}

function orElse(left: Value, givesWay: (option: Literal) => boolean, evaluateRight: () => Value): Value {
  const options = optionsOf(left);
  if (options.every((option) => option.kind === 'literal' && !option.loose && !givesWay(option))) return left;
  const kept = options.flatMap((option) => {
    if (option.kind !== 'literal' || !givesWay(option)) return [option];
    return option.loose ? [UNKNOWN] : [];
  });
  return union([...kept, evaluateRight()]);
}

function isCertain(value: Value): value is Literal {
  return value.kind === 'literal' && !value.loose;
}

export function equals(left: Value, right: Value, strict: boolean): Value {
  if (!isCertain(right)) return isCertain(left) ? equals(right, left, strict) : UNKNOWN;
  return mapOptions(left, (option) => {
    if (!isCertain(option)) return UNKNOWN;
    if (strict || typeof option.value === typeof right.value) return literal(option.value === right.value);
    return isNothing(option) || isNothing(right) ? literal(isNothing(option) && isNothing(right)) : UNKNOWN;
  });
}

export function not(value: Value): Value {
  const truth = truthOf(value);
  return truth === undefined ? UNKNOWN : literal(!truth);
}

function compare(operator: ts.SyntaxKind, left: Value, right: Value): Value {
  if (!isCertain(left) || !isCertain(right) || typeof right.value !== 'number') return UNKNOWN;
  if (operator === Kind.GreaterThanToken) return literal(Number(left.value) > right.value);
  return operator === Kind.GreaterThanEqualsToken ? literal(Number(left.value) >= right.value) : UNKNOWN;
}

/** `key in owner`. */
export function has(machine: Machine, owner: Value, key: Value, node: ts.Node): Value {
  if (!comesFromState(owner)) return UNKNOWN;
  const found = read(machine, union(keysOf(key).map((each) => member(machine, owner, each))), node);
  return found === UNDEFINED ? literal(false) : UNKNOWN;
}

function sqlOf(part: Value): string {
  if (part.kind === 'text') return part.sql ?? part.prefix + GAP;
  return part.kind === 'literal' && !isNothing(part) ? String(part.value) : GAP;
}

export function concatenate(left: Value, right: Value): Value {
  const ends = optionsOf(left).length * optionsOf(right).length > 256 ? UNKNOWN : right;
  return mapOptions(left, (start) =>
    mapOptions(ends, (end): Value => {
      if (start.kind === 'text')
        return start.sql === undefined || start.sql.length > MAX_TEXT
          ? start
          : { ...start, sql: start.sql + sqlOf(end) };
      if (start.kind !== 'literal' || typeof start.value !== 'string' || start.value.length > MAX_TEXT) return UNKNOWN;
      if (end.kind === 'literal' && !isNothing(end)) {
        const passedAt = start.passedAt ?? end.passedAt;
        return { kind: 'literal', value: start.value + String(end.value), loose: start.loose || end.loose, passedAt };
      }
      const prefix = start.value + (end.kind === 'text' ? end.prefix : '');
      const sql = opensAsSql(prefix) ? start.value + sqlOf(end) : undefined;
      return prefix ? { kind: 'text', prefix, passedAt: start.passedAt, sql } : UNKNOWN;
    }),
  );
}

/** Evaluates `!`, `typeof`, `delete`, `++` and `--`; `undefined` for any other syntax. */
export function evaluateUnary(machine: Machine, node: ts.Expression, scope: Scope): Value | undefined {
  const changed = changedBy(node);
  if (changed) {
    const removes = ts.isDeleteExpression(node);
    if (!removes || isAccess(unwrap(changed))) assignTo(machine, changed, removes ? UNDEFINED : UNKNOWN, scope);
    return UNKNOWN;
  }
  if (ts.isPrefixUnaryExpression(node) && node.operator === Kind.ExclamationToken) {
    return not(evaluate(machine, node.operand, scope));
  }
  if (!ts.isTypeOfExpression(node)) return undefined;
  const value = evaluate(machine, node.expression, scope);
  return isCertain(value) ? literal(typeof value.value) : UNKNOWN;
}
