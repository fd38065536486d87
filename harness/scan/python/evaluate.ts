import { assign, lookUp } from './assign.js';
import { branch, choose } from './branches.js';
import { call, closureOf } from './calls.js';
import { add, asFound, built, itemsOf, pairsOf, setItem } from './collections.js';
import { isLogging } from './library.js';
import { loop } from './loops.js';
import { attributeOf, indexOf } from './members.js';
import { operate } from './operators.js';
import { contains, type Argument, type Comprehension, type Expression } from './syntax/tree.js';
import { joined } from './texts.js';
import type { Trace } from './trace.js';
import {
  collection,
  constant,
  derived,
  either,
  measure,
  optionsOf,
  truthOf,
  unknown,
  type Entry,
  type Given,
  type Value,
} from './values.js';

export function evaluate(trace: Trace, expression: Expression): Value {
  trace.step();
  const valueOf = (part: Expression): Value => evaluate(trace, part);
  switch (expression.is) {
    case 'name':
      return lookUp(trace.scope, expression.name);
    case 'constant':
      return constant(expression.value);
    case 'text':
      return joined(expression.parts.map(valueOf));
    case 'attribute':
      return attributeOf(trace, valueOf(expression.of), expression.name);
    case 'index': {
      const [of, index] = [valueOf(expression.of), valueOf(expression.index)];
      trace.frame.line = expression.line;
      return indexOf(trace, of, index);
    }
    case 'slice':
      return sliced(
        valueOf(expression.of),
        expression.bounds.map((bound) => bound && valueOf(bound)),
      );
    case 'call': {
      const callee = valueOf(expression.callee);
      const passed = argumentsOf(trace, expression.arguments);
      trace.frame.line = expression.line;
      const isUnread = optionsOf(callee).every(
        (each) => (each.is === 'method' ? each.of : each).is === 'unknown' || each.is === 'external',
      );
      return isUnread && isLogging(expression) ? constant(null) : call(trace, callee, passed);
    }
    case 'list':
      return built(
        trace,
        expression.isSet ? 'set' : 'list',
        expression.items.flatMap((item) =>
          item.is === 'star' ? itemsOf(valueOf(item.of)) : [{ value: valueOf(item) }],
        ),
      );
    case 'star':
      return valueOf(expression.of);
    case 'dict': {
      const made = collection('dict');
      for (const { key, value } of expression.entries) {
        if (key) setItem(trace, made, valueOf(key), valueOf(value));
        else for (const entry of pairsOf(valueOf(value))) add(trace, made, entry);
      }
      return made;
    }
    case 'comprehension':
      return comprehend(trace, expression);
    case 'binary': {
      const { operator, line } = expression;
      const left = valueOf(expression.left);
      if (operator !== 'and' && operator !== 'or') return operate(trace, operator, left, valueOf(expression.right));
      const right = (): Value => valueOf(expression.right);
      const decisive = (): Value =>
        either(optionsOf(left).filter((option) => truthOf(option) !== (operator === 'and')));
      return operator === 'and'
        ? choose(trace, left, line, right, decisive)
        : choose(trace, left, line, decisive, right);
    }
    case 'not': {
      const of = valueOf(expression.of);
      const truth = truthOf(of);
      return truth === undefined ? measure(of) : constant(!truth);
    }
    case 'conditional': {
      const { test, line, yes, no } = expression;
      return choose(
        trace,
        valueOf(test),
        line,
        () => valueOf(yes),
        () => valueOf(no),
      );
    }
    case 'walrus': {
      const value = valueOf(expression.value);
      assign(trace, { is: 'name', name: expression.name }, value);
      return value;
    }
    case 'lambda':
      return closureOf(trace, expression.definition);
    case 'yield': {
      const value = valueOf(expression.value);
      const { yields } = trace.frame;
      if (yields) for (const entry of expression.isFrom ? itemsOf(value) : [{ value }]) add(trace, yields, entry);
      return unknown();
    }
    case 'opaque':
      return derived(...expression.parts.map(valueOf));
  }
}

function argumentsOf(trace: Trace, list: Argument[]): Given {
  const passed: Given = { positional: [], named: [] };
  for (const { name, spread, value: expression } of list) {
    const value = evaluate(trace, expression);
    if (spread === '*') passed.positional.push(...itemsOf(value));
    else if (spread) passed.named.push(...pairsOf(value));
    else if (name) passed.named.push({ key: constant(name), value });
    else passed.positional.push({ value });
  }
  return passed;
}

function sliced(of: Value, bounds: (Value | undefined)[]): Value {
  if (of.is !== 'list') return derived(of);
  const [from, to, stride] = bounds.map(
    (bound) => bound && (bound.is === 'constant' ? Number(bound.value ?? NaN) : NaN),
  );
  const isExact = stride === undefined && ![from, to].some(Number.isNaN) && !of.entries.some(({ isMaybe }) => isMaybe);
  return collection(
    'list',
    isExact ? of.entries.slice(from, to) : of.entries.map((entry): Entry => ({ ...entry, isMaybe: true })),
  );
}

function comprehend(trace: Trace, { key, item, clauses, isSet, line }: Comprehension): Value {
  const made = collection(key ? 'dict' : isSet ? 'set' : 'list');
  const { scope } = trace;
  const before = new Map(scope.names);
  const walk = (at: number): undefined => {
    const clause = clauses[at];
    if (!clause) {
      if (key) setItem(trace, made, evaluate(trace, key), evaluate(trace, item));
      else add(trace, made, { value: evaluate(trace, item) });
      return;
    }
    const { target } = clause;
    const source = evaluate(trace, clause.source);
    if (!target) branch(trace, source, line, () => walk(at + 1));
    else
      loop(trace, itemsOf(asFound(trace, source)), line, (value) => {
        assign(trace, target, value);
        return walk(at + 1);
      });
  };
  walk(0);
  // A comprehension has its own scope.
  const targets = clauses.map(({ target }) => target);
  for (const name of [...scope.names.keys()]) {
    if (!contains(targets, (node) => node.is === 'name' && node.name === name)) continue;
    const old = before.get(name);
    if (old) scope.names.set(name, old);
    else scope.names.delete(name);
  }
  return made;
}
