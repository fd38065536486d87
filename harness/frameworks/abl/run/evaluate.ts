import { isEmpty, same } from '../../../json/values.js';
import type { Json } from '../../../model/json.js';
import { conditionOf, parseExpression, partsOf, type Expression } from '../project/condition.js';
import { unquoted, type Node } from '../project/tree.js';
import { expressionOf, namesUnlike } from '../scan/logic.js';

/** A variable's value. One that is missing is `null`. */
export type Lookup = (path: string) => Json;

/** `undefined` is what only a model or the platform could decide. */
export type Truth = boolean | undefined;

/** Starts the text that stands for a value which could not be worked out. */
const COMPUTED = '(computed from ';

export const shown = (value: Json): string => (typeof value === 'string' ? value : JSON.stringify(value));

function truthOf(value: Json | undefined): Truth {
  if (value === undefined) return undefined;
  return typeof value === 'object' && value ? Object.keys(value).length > 0 : Boolean(value) && value !== 'false';
}

function equals(left: Json, right: Json): Truth {
  if (same(left, right)) return true;
  // Whether "5" equals 5 depends on which evaluator the platform uses.
  return left !== null && right !== null && shown(left) === shown(right) ? undefined : false;
}

function matches(text: string, pattern: string): Truth {
  try {
    return new RegExp(pattern).test(text);
  } catch {
    return undefined;
  }
}

function contains(whole: Json, part: Json): Truth {
  if (Array.isArray(whole)) return whole.some((item) => same(item, part));
  if (whole === null || part === null) return false;
  if (typeof whole === 'object') return shown(part) in whole;
  if (shown(whole).includes(shown(part))) return true;
  // It is not documented whether case counts.
  return shown(whole).toLowerCase().includes(shown(part).toLowerCase()) ? undefined : false;
}

function compare(operator: string, left: Json, right: Json): Truth {
  const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);
  // The vendor's documents disagree on `x != null` for a missing `x`.
  if (operator === '!=') return left === null && right === null ? undefined : not(equals(left, right));
  if (operator === '==') return equals(left, right);
  if (operator === 'in') return contains(right, left);
  if (operator === 'not in') return not(contains(right, left));
  if (operator === 'contains') return contains(left, right);
  if (/^[<>]/.test(operator)) {
    const [a, b] = [Number(left), Number(right)];
    if (Number.isNaN(a - b)) return undefined;
    return a === b ? operator.endsWith('=') : a < b === operator.startsWith('<');
  }
  if (left === null || right === null) return false;
  if (operator === 'matches') return matches(shown(left), shown(right));
  return shown(left)[operator === 'startswith' ? 'startsWith' : 'endsWith'](shown(right));
}

function call(name: string, values: Json[]): Json | undefined {
  const [first = null, second = null] = values;
  // It compiles, and is always false.
  if (name === 'CONTAINS') return false;
  const word = name.toLowerCase().replace(/^abl\./, '');
  if (/^(contains|matches|startswith|endswith)$/.test(word)) return compare(word, first, second);
  if (word === 'has') return first !== null;
  if (word === 'coalesce') return values.find((value) => value !== null) ?? null;
  if (word === 'is_number') return !isEmpty(first) && !Number.isNaN(Number(shown(first)));
  if (first === null) return undefined;
  if (word === 'size' || word === 'length') return Object.keys(first).length;
  if (word === 'lower') return shown(first).toLowerCase();
  return word === 'upper' ? shown(first).toUpperCase() : undefined;
}

function evaluate(expression: Expression, lookup: Lookup): Json | undefined {
  const inner = (part: Expression): Json | undefined => evaluate(part, lookup);
  const withAll = (parts: Expression[], use: (values: Json[]) => Json | undefined): Json | undefined => {
    const values = parts.map(inner);
    return values.includes(undefined) ? undefined : use(values as Json[]);
  };
  switch (expression.kind) {
    case 'unknown':
      return undefined;
    case 'value':
      return expression.value;
    case 'name': {
      const value = lookup(expression.path);
      return typeof value === 'string' && value.startsWith(COMPUTED) ? undefined : value;
    }
    case 'list':
      return withAll(expression.operands, (values) => values);
    case 'set':
      return withAll([expression.operand], ([value]) => value !== null);
    case 'not':
      return withAll([expression.operand], ([value]) => !truthOf(value));
    case 'compare':
      return withAll([expression.left, expression.right], ([a, b]) => compare(expression.operator, a!, b!));
    case 'call':
      return withAll(expression.operands, (values) => call(expression.name, values));
    default: {
      const truths = expression.operands.map((part) => truthOf(inner(part)));
      const deciding = expression.kind === 'or';
      return truths.includes(deciding) ? deciding : truths.includes(undefined) ? undefined : !deciding;
    }
  }
}

/** Whether a `WHEN` holds. Prose, or no condition at all, leaves it to the model. */
export function holds(node: Node | undefined, lookup: Lookup): Truth {
  const condition = node && conditionOf(node);
  return condition?.kind === 'expression' ? truthOf(evaluate(condition.expression, lookup)) : undefined;
}

/** The name that `x == null`, `x != true` or `x IS NOT SET` lets be missing. */
function allowedMissing(part: Expression): string[] {
  if (part.kind === 'not' && part.operand.kind === 'set' && part.operand.operand.kind === 'name')
    return [part.operand.operand.path];
  if (part.kind !== 'compare' || part.left.kind !== 'name' || part.right.kind !== 'value') return [];
  return ['== null', '!= true'].includes(`${part.operator} ${JSON.stringify(part.right.value)}`)
    ? [part.left.path]
    : [];
}

/** The names that an `ENABLED_WHEN` reads, does not allow to be missing, and finds missing or empty. */
function missingIn(node: Node, lookup: Lookup): string[] {
  const expression = expressionOf(node);
  const parts = expression ? partsOf(expression) : [];
  const allowed = parts.flatMap(allowedMissing);
  return parts.flatMap((part) =>
    part.kind === 'name' && !allowed.includes(part.path) && isEmpty(lookup(part.path)) ? part.path : [],
  );
}

/** Whether an `ENABLED_WHEN` is on. Reading a missing or empty value turns it off, even inside `OR`. */
export function isOn(node: Node | undefined, lookup: Lookup): Truth {
  if (!node) return true;
  const missing = missingIn(node, lookup);
  const disputed = namesUnlike(expressionOf(node), false);
  if (missing.some((name) => !disputed.includes(name))) return false;
  const truth = holds(node, lookup);
  return truth && missing.length > 0 ? undefined : truth;
}

/** The missing value on which the vendor's documents disagree, if one leaves these conditions undecided. */
export function disputedIn(when: Node | undefined, enabledWhen: Node | undefined, lookup: Lookup): string | undefined {
  const inSwitch = enabledWhen && isOn(enabledWhen, lookup) === undefined ? missingIn(enabledWhen, lookup) : [];
  const inWhen = holds(when, lookup) === undefined ? namesUnlike(expressionOf(when), null) : [];
  return [...inSwitch, ...inWhen.filter((name) => lookup(name) === null)][0];
}

/** A text with each `{{name}}` filled in. A missing value becomes empty text. */
export function filled(template: string, lookup: Lookup): string {
  return template.replace(/\{\{\s*([\w.[\]]+)\s*\}\}/g, (_, path: string) => shown(lookup(path) ?? ''));
}

/** The right side of an assignment. What cannot be worked out still shows the values that it is made from. */
export function valueOf(raw: string, lookup: Lookup): Json {
  if (raw.includes('{{')) return filled(unquoted(raw), lookup);
  const value = evaluate(parseExpression(raw), lookup);
  if (value !== undefined) return value;
  const names = raw.replace(/"[^"]*"|'[^']*'/g, '').match(/[A-Za-z_][\w.]*/g) ?? [];
  const values = names.flatMap((name) => (lookup(name) === null ? [] : shown(lookup(name))));
  return `${COMPUTED}${values.join(', ') || raw})`;
}
