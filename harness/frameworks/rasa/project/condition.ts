import { isObject, same } from '../../../json/values.js';
import type { Json } from '../../../model/json.js';

/** The part of Python's expressions that conditions are known to use. A `key` is `scope.name`. */
export type Condition =
  | { kind: 'key'; key: string }
  | { kind: 'value'; value: Json }
  | { kind: 'not'; operand: Condition }
  | { kind: 'and' | 'or'; operands: Condition[] }
  | { kind: 'compare'; operator: string; left: Condition; right: Condition };

const TOKEN = /\s*("[^"\\]*"|'[^'\\]*'|-?\d+(?:\.\d+)?|not\s+in\b|is\s+not\b|[A-Za-z_][\w.-]*|[=!<>]=|\S)/g;
const KEY = /^(?:session|memory)\.([\w-]+\.\w+)$/;
const COMPARISON = /^(==|!=|<=?|>=?|in|not in|is|is not)$/;
const CONSTANTS = new Map<string, Json>(Object.entries({ true: true, false: false, none: null, null: null }));
const MOST_TOKENS = 1000;

/** `undefined` for a condition that uses anything else, which is then neither true nor false. */
export function parseCondition(text: string): Condition | undefined {
  const tokens = [...text.matchAll(TOKEN)].map(([, token]) => token!.replace(/^(not|is)\s+/, '$1 '));
  let isUnknown = false;
  const takes = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const chain = (kind: 'and' | 'or', next: () => Condition): Condition => {
    const operands = [next()];
    while (takes(kind)) operands.push(next());
    return operands.length > 1 ? { kind, operands } : operands[0]!;
  };
  const either = (): Condition => chain('or', () => chain('and', negation));
  const negation = (): Condition => {
    if (takes('not')) return { kind: 'not', operand: negation() };
    const left = atom();
    return COMPARISON.test(tokens[0] ?? '')
      ? { kind: 'compare', operator: tokens.shift()!, left, right: atom() }
      : left;
  };
  const bracketed = (close: string): Condition => {
    const parts: Condition[] = [];
    let isList = close === ']';
    while (!isUnknown && !takes(close)) {
      parts.push(either());
      if (takes(',')) isList = true;
      else isUnknown ||= tokens[0] !== close;
    }
    if (!isList && parts[0]) return parts[0];
    isUnknown ||= parts.some(({ kind }) => kind !== 'value');
    return { kind: 'value', value: parts.map((part) => Object(part).value) };
  };
  const atom = (): Condition => {
    const token = tokens.shift() ?? '';
    const key = KEY.exec(token)?.[1];
    if (key) return { kind: 'key', key };
    if (token === '(' || token === '[') return bracketed(token === '(' ? ')' : ']');
    if (/^["']./.test(token)) return { kind: 'value', value: token.slice(1, -1) };
    const value = /^-?\d/.test(token) ? Number(token) : CONSTANTS.get(token.toLowerCase());
    isUnknown ||= value === undefined;
    return { kind: 'value', value: value ?? null };
  };
  const condition = tokens.length > MOST_TOKENS ? undefined : either();
  return isUnknown || tokens.length > 0 ? undefined : condition;
}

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

function valueOf(condition: Condition, read: (key: string) => Json | undefined): Json {
  const holdsHere = (operand: Condition): boolean => holds(operand, read);
  switch (condition.kind) {
    case 'key':
      return read(condition.key) ?? null;
    case 'value':
      return condition.value;
    case 'not':
      return !holdsHere(condition.operand);
    case 'and':
      return condition.operands.every(holdsHere);
    case 'or':
      return condition.operands.some(holdsHere);
    case 'compare':
      return compare(condition.operator, valueOf(condition.left, read), valueOf(condition.right, read));
  }
}

/** A field that is not set is `None`. */
export function holds(condition: Condition, read: (key: string) => Json | undefined): boolean {
  return isTruthy(valueOf(condition, read));
}

/** The keys that must have a value, whatever the others hold, for a condition to be true. */
export function neededKeys(condition: Condition): string[] {
  if (condition.kind === 'and') return [...new Set(condition.operands.flatMap(neededKeys))];
  if (condition.kind === 'or')
    return condition.operands.map(neededKeys).reduce((all, keys) => all.filter((key) => keys.includes(key)));
  const [only, other] = new Set(keysIn(condition));
  return only !== undefined && other === undefined && !holds(condition, () => null) ? [only] : [];
}

export function keysIn(condition: Condition): string[] {
  if (condition.kind === 'key') return [condition.key];
  if (condition.kind === 'value') return [];
  if (condition.kind === 'compare') return [condition.left, condition.right].flatMap(keysIn);
  return (condition.kind === 'not' ? [condition.operand] : condition.operands).flatMap(keysIn);
}
