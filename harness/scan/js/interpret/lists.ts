import { ts } from '#ts-morph';
import type { Machine } from '../machine.js';
import { createList } from '../machine.js';
import type { Scope } from '../scope.js';
import { descend } from '../state/record.js';
import { readWhole } from '../state/whole.js';
import type { List, Value } from '../values.js';
import {
  distinct,
  literal,
  loosen,
  optionsOf,
  queryIn,
  truthOf,
  UNDEFINED,
  unguessed,
  union,
  UNKNOWN,
} from '../values.js';
import { isOverspent } from './budget.js';
import type { Call } from './calls.js';
import { callValue } from './calls.js';
import { evaluate } from './expressions.js';
import { entriesOf } from './objects.js';
import { equals } from './operators.js';

const MAX_ITEMS = 5000;

export function evaluateArray(machine: Machine, elements: readonly ts.Expression[], scope: Scope): List {
  const list = createList(machine, [], true);
  for (const element of elements) {
    if (!ts.isSpreadElement(element)) {
      list.items.push(evaluate(machine, element, scope));
      continue;
    }
    const source = evaluate(machine, element.expression, scope);
    append(list, itemsOf(machine, source, element));
    list.exact &&= source.kind === 'list' && source.exact;
  }
  return list;
}

function append(list: List, items: Value[]): void {
  const fits = list.items.length + items.length <= MAX_ITEMS;
  if (fits) list.items.push(...items);
  else if (list.items.at(-1) !== UNKNOWN) list.items.push(UNKNOWN);
}

/** What iterating over a value may give. */
export function itemsOf(machine: Machine, source: Value, node: ts.Node): Value[] {
  const within = (option: Value): Value[] => {
    const plain = unguessed(option);
    if (plain.kind === 'list' && (plain === option || plain.items.length > 0))
      return isOverspent(machine.run) ? [UNKNOWN] : plain.items;
    if (plain.kind === 'object' && plain.isMap) {
      return entriesOf(machine, plain, node).map((entry) => createList(machine, entry, true));
    }
    if (option.kind !== 'state') return option.kind === 'literal' ? [] : [queryIn(option)?.others ? option : UNKNOWN];
    readWhole(machine, option, node);
    return [{ ...descend(option, { name: null }), read: option.read }];
  };
  const items = source.kind === 'union' ? ([] as Value[]).concat(...source.options.map(within)) : [...within(source)];
  return source.kind === 'list' && source.exact ? items : condense(machine, items);
}

/** Where order and number are not known anyway, an item need only be walked once. */
export function condense(machine: Machine, items: Value[]): Value[] {
  machine.run.steps += items.length;
  const kept = distinct(items);
  const limit = machine.run.kind === 'module' ? MAX_ITEMS : MAX_ITEMS / 10;
  return kept.length > limit ? [...kept.slice(0, limit), UNKNOWN] : kept;
}

/** Carries out a method of an array or a `Set`; `undefined` if there is no such method. */
export function callListMethod(machine: Machine, list: List, name: string, { node, args }: Call): Value | undefined {
  if (name === 'push' || name === 'unshift' || name === 'add') {
    append(
      list,
      args.filter((arg) => arg !== list.items.at(-1)),
    );
    list.exact = false;
    return UNKNOWN;
  }
  const [first = UNKNOWN, second] = args;
  // A list that is empty here may be filled elsewhere, and its callbacks still have to be walked.
  const items = list.items.length > 0 ? itemsOf(machine, list, node) : [UNKNOWN];
  const exact = list.exact && list.items.length > 0;
  const apply = (values: Value[]): Value =>
    isOverspent(machine.run) ? UNKNOWN : callValue(machine, first, { node, args: values, inline: true });
  const results = (): Value[] => items.map((item) => apply([item, UNKNOWN, list]));
  const flatten = (values: Value[]): Value[] =>
    values.flatMap(optionsOf).flatMap((value) => (value.kind === 'list' ? value.items : [value]));

  switch (name) {
    case 'map':
      return createList(machine, results(), exact);
    case 'flatMap':
      return createList(machine, condense(machine, flatten(results())), false);
    case 'flat':
    case 'concat':
      return createList(machine, condense(machine, flatten([...items, ...(name === 'concat' ? args : [])])), false);
    case 'forEach':
    case 'findIndex':
      results();
      return UNKNOWN;
    case 'filter':
    case 'find':
    case 'findLast': {
      const truths = results().map(truthOf);
      const kept = items.filter((_, index) => truths[index] !== false);
      if (name !== 'filter') return union([...kept, { ...UNDEFINED, loose: true }]);
      return createList(machine, kept, exact && !truths.includes(undefined));
    }
    case 'every':
    case 'some':
      return decide(results(), name === 'some', exact);
    case 'includes':
    case 'has':
      return decide(
        items.map((item) => equals(first, item, true)),
        true,
        exact,
      );
    case 'reduce':
      return items.reduce((total, item) => apply([total, item, UNKNOWN, list]), second ?? UNKNOWN);
    case 'entries':
      return createList(
        machine,
        items.map((item) => createList(machine, [UNKNOWN, item], true)),
        exact,
      );
    case 'at':
    case 'pop':
    case 'shift':
      list.exact &&= name === 'at';
      return loosen(union([...items, UNDEFINED]));
    case 'delete':
    case 'clear':
    case 'splice':
      list.exact = false;
      return UNKNOWN;
    case 'slice':
    case 'sort':
    case 'toSorted':
    case 'reverse':
    case 'toReversed':
    case 'values':
    case 'keys':
      return createList(machine, items, false);
    default:
      return name === 'join' ? UNKNOWN : undefined;
  }
}

/** `some` is settled by one true result, and `every` by one false. */
function decide(results: Value[], settledBy: boolean, exact: boolean): Value {
  const truths = results.map(truthOf);
  if (!exact) return UNKNOWN;
  if (truths.includes(settledBy)) return literal(settledBy);
  return truths.includes(undefined) ? UNKNOWN : literal(!settledBy);
}
