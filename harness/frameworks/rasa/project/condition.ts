import { isObject, ownValue, same } from '../../../json/values.js';
import type { Json, JsonObject } from '../../../model/json.js';

/**
 * The part of Python's expressions that conditions are known to use. A `key` is `scope.name`. An operand of `and`,
 * `or` or `not` that uses anything else is `unknown`.
 */
export type Condition =
  | { kind: 'unknown' }
  | { kind: 'key'; key: string }
  | { kind: 'value'; value: Json }
  | { kind: 'not'; operand: Condition }
  | { kind: 'and' | 'or'; operands: Condition[] }
  | { kind: 'compare'; operator: string; left: Condition; right: Condition };

export type Read = (key: string) => Json | undefined;

const TOKEN =
  /\s*("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|-?\d+(?:\.\d+)?|not\s+in\b|is\s+not\b|[A-Za-z_][\w.-]*|[=!<>]=|\S)/g;
const KEY = /^(?:session|memory)\.([\w-]+\.\w+)$/;
const COMPARISON = /^(==|!=|<=?|>=?|in|not in|is|is not)$/;
const CONSTANTS = new Map<string, Json>(Object.entries({ true: true, false: false, none: null, null: null }));
const MOST_TOKENS = 1000;
const UNKNOWN: Condition = { kind: 'unknown' };

/** The positions of the tokens that are inside no bracket. The outermost brackets are among them. */
function outermost(tokens: string[]): number[] {
  let depth = 0;
  return tokens.flatMap((token, at) => {
    if (')]}'.includes(token)) depth--;
    const isOutside = depth === 0;
    if ('([{'.includes(token)) depth++;
    return isOutside ? at : [];
  });
}

function split(tokens: string[], separator: string): string[][] {
  const cuts = outermost(tokens).filter((at) => tokens[at] === separator);
  return [-1, ...cuts].map((cut, at) => tokens.slice(cut + 1, cuts[at]));
}

function atomOf(token: string, settings: JsonObject): Condition {
  const key = KEY.exec(token)?.[1];
  if (key) return { kind: 'key', key };
  if (/^["'][^\\]+$/.test(token)) return { kind: 'value', value: token.slice(1, -1) };
  if (/^-?\d/.test(token)) return { kind: 'value', value: Number(token) };
  const value = token.startsWith('agent.') ? ownValue(settings, token) : CONSTANTS.get(token.toLowerCase());
  return value === undefined ? UNKNOWN : { kind: 'value', value };
}

function operandOf(tokens: string[], settings: JsonObject): Condition {
  if (tokens.length === 1) return atomOf(tokens[0]!, settings);
  const brackets = `${tokens[0]}${tokens.at(-1)}`;
  if (!['()', '[]'].includes(brackets) || outermost(tokens)[1] !== tokens.length - 1) return UNKNOWN;
  const parts = split(tokens.slice(1, -1), ',');
  const items = parts.filter((part) => part.length > 0).map((part) => conditionOf(part, settings));
  if (brackets === '()' && parts.length === 1 && items[0]) return items[0];
  const values = items.flatMap((item) => (item.kind === 'value' ? [item.value] : []));
  return values.length === items.length ? { kind: 'value', value: values } : UNKNOWN;
}

function conditionOf(tokens: string[], settings: JsonObject): Condition {
  const outside = outermost(tokens);
  // These bind more loosely than `or`, so no operand beside them is what it seems.
  if (outside.some((at) => /^(if|for|lambda|[,:#])$/.test(tokens[at]!))) return UNKNOWN;
  for (const kind of ['or', 'and'] as const) {
    const parts = split(tokens, kind);
    if (parts.length > 1) return { kind, operands: parts.map((part) => conditionOf(part, settings)) };
  }
  if (tokens[0] === 'not') return { kind: 'not', operand: conditionOf(tokens.slice(1), settings) };
  const at = outside.find((each) => COMPARISON.test(tokens[each]!));
  if (at === undefined) return operandOf(tokens, settings);
  const [left, right] = [operandOf(tokens.slice(0, at), settings), operandOf(tokens.slice(at + 1), settings)];
  return isKnown(left) && isKnown(right) ? { kind: 'compare', operator: tokens[at]!, left, right } : UNKNOWN;
}

/** `settings` has the value of each `agent.path` that is known. */
export function parseCondition(text: string, settings: JsonObject = {}): Condition {
  const tokens = [...text.matchAll(TOKEN)].map(([, token]) => token!.replace(/^(not|is)\s+/, '$1 '));
  return tokens.length > MOST_TOKENS ? UNKNOWN : conditionOf(tokens, settings);
}

function leavesOf(condition: Condition): Condition[] {
  if (condition.kind === 'compare') return [condition.left, condition.right].flatMap(leavesOf);
  if (condition.kind === 'not') return leavesOf(condition.operand);
  return 'operands' in condition ? condition.operands.flatMap(leavesOf) : [condition];
}

const isKnown = (condition: Condition): boolean => leavesOf(condition).every(({ kind }) => kind !== 'unknown');

function isTruthy(value: Json): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

function compare(operator: string, left: Json, right: Json): boolean {
  const [a, b] = [left, right].map((value) => (typeof value === 'boolean' ? Number(value) : value)) as [Json, Json];
  if (operator === '==' || operator === 'is') return same(a, b);
  if (operator === '!=' || operator === 'is not') return !same(a, b);
  if (operator === 'not in') return !compare('in', a, b);
  if (operator === 'in') {
    if (typeof b === 'string') return typeof a === 'string' && b.includes(a);
    return (isObject(b) ? Object.keys(b) : [b].flat()).some((item) => b !== null && compare('==', a, item));
  }
  if (typeof a !== typeof b || typeof a === 'object') return false;
  return a === b ? operator.endsWith('=') : a < b! === operator.startsWith('<');
}

function valueOf(condition: Condition, read: Read): Json | undefined {
  const truthOf = (operand: Condition): boolean | undefined => {
    const value = valueOf(operand, read);
    return value === undefined ? undefined : isTruthy(value);
  };
  switch (condition.kind) {
    case 'unknown':
      return undefined;
    case 'key':
      return read(condition.key) ?? null;
    case 'value':
      return condition.value;
    case 'not': {
      const truth = truthOf(condition.operand);
      return truth === undefined ? undefined : !truth;
    }
    case 'compare':
      return compare(condition.operator, valueOf(condition.left, read)!, valueOf(condition.right, read)!);
    default: {
      const truths = condition.operands.map(truthOf);
      const deciding = condition.kind === 'or';
      return truths.includes(deciding) ? deciding : truths.includes(undefined) ? undefined : !deciding;
    }
  }
}

/**
 * A field that is not set is `None`. A condition with an unknown part is false if the rest makes it so, and otherwise
 * `undefined`. It is never true, since the engine may reject that part or raise on it.
 */
export function holds(condition: Condition, read: Read): boolean | undefined {
  const value = valueOf(condition, read);
  if (value !== undefined && !isTruthy(value)) return false;
  return isKnown(condition) || undefined;
}

/** The keys that must have a value, whatever the others hold, for a condition to be true. */
export function neededKeys(condition: Condition): string[] {
  if (condition.kind === 'and') return [...new Set(condition.operands.flatMap(neededKeys))];
  if (condition.kind === 'or')
    return condition.operands.map(neededKeys).reduce((all, keys) => all.filter((key) => keys.includes(key)));
  const [only, other] = new Set(keysIn(condition));
  return only !== undefined && other === undefined && holds(condition, () => null) === false ? [only] : [];
}

export function keysIn(condition: Condition): string[] {
  return leavesOf(condition).flatMap((leaf) => (leaf.kind === 'key' ? leaf.key : []));
}
