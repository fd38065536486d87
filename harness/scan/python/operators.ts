import { join } from 'node:path';
import { built, isIn, itemsOf, pairsOf } from './collections.js';
import { interpolated, joined } from './texts.js';
import type { Trace } from './trace.js';
import {
  agreed,
  constant,
  derived,
  either,
  external,
  isCollection,
  isNone,
  measure,
  optionsOf,
  readsOf,
  textOf,
  type Entry,
  type Value,
} from './values.js';

const COMPARISONS = new Set(['==', '!=', 'is', 'is not', 'in', 'not in', '<', '>', '<=', '>=']);

function isEqual(left: Value, right: Value): boolean | undefined {
  if (left.is === 'constant' && right.is === 'constant') {
    const plain = (value: unknown): unknown => (typeof value === 'boolean' ? Number(value) : value);
    return plain(left.value) === plain(right.value);
  }
  const isObject = ({ is }: Value): boolean => is !== 'unknown' && is !== 'external';
  return (isNone(left) && isObject(right)) || (isNone(right) && isObject(left)) ? false : undefined;
}

/** The result of a comparison, if the source says. */
export function compared(operator: string, left: Value, right: Value): boolean | undefined {
  if (/[<>]/.test(operator)) return undefined;
  const test = operator.endsWith('in') ? isIn : isEqual;
  const answer = agreed(optionsOf(left).flatMap((a) => optionsOf(right).map((b) => test(a, b))));
  return answer === undefined ? undefined : answer !== /not|!/.test(operator);
}

const isText = (value: Value): boolean =>
  textOf(value) !== undefined || (value.is === 'unknown' && Boolean(value.prefix));
const isNumber = (value: Value): boolean =>
  value.is === 'constant' ? typeof value.value === 'number' : value.is === 'unknown' && value.isFixed === true;

/** Any binary operator but `and` and `or`. */
export function operate(trace: Trace, operator: string, left: Value, right: Value): Value {
  if (COMPARISONS.has(operator)) {
    const answer = compared(operator, left, right);
    return answer === undefined ? measure(left, right) : constant(answer);
  }
  const options = [...optionsOf(left), ...optionsOf(right)];
  const kind = options.find(isCollection)?.is;
  if (kind && left.is === 'either')
    return either(left.options.map((option) => operate(trace, operator, option, right)));
  if (kind && (operator === '+' || operator === '|')) {
    const entriesOf = (side: Value): Entry[] => (kind === 'dict' ? pairsOf(side) : itemsOf(side));
    return built(trace, kind, [...entriesOf(left), ...entriesOf(right)]);
  }
  if (kind && (operator === '-' || operator === '&')) {
    const kept = itemsOf(left).flatMap((entry) => {
      const isKept = compared(operator === '&' ? 'in' : 'not in', entry.value, right);
      return isKept === false ? [] : [{ ...entry, isMaybe: entry.isMaybe || !isKept }];
    });
    return built(trace, 'set', kept);
  }
  const [start, end] = [textOf(left), textOf(right)];
  if (operator === '/' && start && end) return { is: 'constant', value: join(start, end), isPath: true };
  if (operator === '%' && start !== undefined) return interpolated(left, right);
  if (operator === '+' && options.some(isText)) return joined([left, right]);
  if (operator === '|' && options.some(({ is }) => is === 'external' || is === 'class'))
    return external('typing.Union', [left, right]);
  // A number added to a value from memory marks the key as a counter.
  const isCount = options.every(isNumber) || (operator === '+' && isNumber(right) && readsOf([left]).length > 0);
  return isCount ? measure(left, right) : derived(left, right);
}
