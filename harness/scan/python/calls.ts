import { branch, choose, release } from './branches.js';
import { construct } from './classes.js';
import { add, anyEntry, callCollection, itemAt } from './collections.js';
import { asTool } from './decorators.js';
import { evaluate } from './evaluate.js';
import { execute } from './execute.js';
import { callLibrary } from './library.js';
import { methodOf } from './members.js';
import { callMemory } from './memory.js';
import { callPath } from './paths.js';
import { contains, type Definition } from './syntax/tree.js';
import { callText } from './texts.js';
import type { Frame, Trace } from './trace.js';
import {
  collection,
  constant,
  contentsOf,
  derived,
  either,
  holdsContext,
  isCollection,
  isNone,
  now,
  reachable,
  readsOf,
  textOf,
  unknown,
  valuesIn,
  type Closure,
  type Given,
  type Value,
} from './values.js';

const DEEPEST_CALL = 60;
const DEEPEST_RECURSION = 6;
const generators = new WeakMap<Definition, boolean>();

export function call(trace: Trace, callee: Value, passed: Given): Value {
  trace.step();
  switch (callee.is) {
    case 'either': {
      const [first = unknown(), ...rest] = callee.options.filter((option) => !isNone(option));
      if (rest.length === 0) return call(trace, first, passed);
      return choose(
        trace,
        unknown(),
        trace.frame.line,
        () => call(trace, first, passed),
        () => call(trace, either(rest), passed),
      );
    }
    case 'function':
      return callFunction(trace, callee, passed);
    case 'partial': {
      const { positional, named } = callee.given;
      return call(trace, callee.callee, {
        positional: [...positional, ...passed.positional],
        named: [...named, ...passed.named],
      });
    }
    case 'class':
      return construct(trace, callee, passed);
    case 'method':
      return callMethod(trace, callee.of, callee.name, passed);
    case 'external':
      return callLibrary(trace, callee.name, passed) ?? callUnread(trace, valuesIn(passed));
    case 'toolDecorator': {
      const target = passed.positional[0]?.value;
      return target?.is === 'function' ? asTool(target, callee.description) : unknown();
    }
    default: {
      const method = methodOf(trace, callee, '__call__');
      if (method) return call(trace, method, passed);
      callUnread(trace, [callee, ...valuesIn(passed)]);
      // A method of what memory held, such as `.strip()`, still tells whether the key is set.
      return derived(callee);
    }
  }
}

function callMethod(trace: Trace, of: Value, name: string, passed: Given): Value {
  if (of.is === 'memory') return callMemory(trace, name, passed);
  if (of.is === 'context') return unknown();
  if (isCollection(of)) return callCollection(trace, of, name, passed);
  const text = textOf(of);
  if (text === undefined) return callUnread(trace, [of, ...valuesIn(passed)]);
  const path =
    of.is === 'constant' && of.isPath ? callPath(trace.modules.root, name, [of, ...valuesIn(passed)]) : undefined;
  return path ?? callText(of, text, name, passed);
}

/** Code that was not read may call any function that it is given, and do anything with a context. */
function callUnread(trace: Trace, values: Value[]): Value {
  const { line } = trace.frame;
  // An empty collection is handed over to be filled.
  for (const value of values) if (isCollection(value) && value.entries.length === 0) add(trace, value, anyEntry());
  for (const value of reachable(values, contentsOf)) {
    if (value.is === 'either' || isCollection(value) || !holdsContext(value)) continue;
    if (value.is !== 'function' && value.is !== 'partial') trace.escape();
    else
      branch(trace, unknown(), line, () => void call(trace, value, { positional: [anyEntry()], named: [anyEntry()] }));
  }
  return unknown(...values);
}

function callFunction(trace: Trace, callee: Closure, passed: Given): Value {
  const values = [...valuesIn(passed), ...passed.named.flatMap(({ key }) => key ?? [])];
  const { file, errorLine } = callee.scope.module;
  if (errorLine !== undefined) trace.escape({ file, line: errorLine });
  const canReach = trace.isContextShared || holdsContext(callee, ...values);
  const frames = [...trace.callers, trace.frame];
  const active = frames.filter((frame) => frame.callee?.definition === callee.definition);
  // A recursive call with like arguments would reach no new key.
  if (active.some((frame) => frame.callee?.scope === callee.scope && isAlike(frame.passed, values))) return unknown();
  if (active.length >= DEEPEST_RECURSION || frames.length > DEEPEST_CALL) {
    if (canReach) trace.escape();
    return unknown();
  }
  const run = (): Value => enter(trace, callee, passed, values);
  const result = canReach ? run() : trace.aside(run);
  if (result) return result;
  for (const value of values) if (isCollection(value)) add(trace, value, anyEntry());
  return unknown();
}

function isAlike(before: Value[], after: Value[]): boolean {
  const shapeOf = (value: Value): unknown => {
    if (value.is === 'unknown') return value.prefix;
    return value.is === 'constant' ? textOf(value) : value;
  };
  return before.length === after.length && before.every((value, at) => shapeOf(value) === shapeOf(after[at] ?? value));
}

function enter(trace: Trace, callee: Closure, passed: Given, values: Value[]): Value {
  const { definition, scope: parent } = callee;
  if (!generators.has(definition))
    generators.set(
      definition,
      contains(
        definition.body,
        ({ is }) => is === 'yield',
        ({ is }) => is === 'def',
      ),
    );
  const caller = trace.frame;
  const start = now();
  const frame: Frame = {
    scope: { names: new Map(), module: parent.module, parent },
    callee,
    site: definition === trace.tool ? undefined : trace.place,
    passed: values,
    returns: [],
    yields: generators.get(definition) ? collection('list') : undefined,
    line: definition.line,
  };
  trace.callers.push(caller);
  trace.frame = frame;
  try {
    bindParameters(trace, callee, passed);
    if (!execute(trace, definition.body)) frame.returns.push(constant(null));
  } finally {
    trace.callers.pop();
    trace.frame = caller;
  }
  const tested = readsOf([...trace.conditions.filter(({ born }) => born > start), ...frame.returns]);
  release(trace, start, 'return');
  trace.conditions = trace.conditions.filter(({ born, reads }) => born < start || reads.length > 0);
  if (frame.yields) return callee.role === 'contextmanager' ? itemAt(frame.yields, unknown()) : frame.yields;
  return either(frame.returns, tested);
}

function bindParameters(trace: Trace, { definition, defaults }: Closure, passed: Given): void {
  const positional = [...passed.positional];
  let named = passed.named;
  for (const { name, spread, isKeywordOnly, fallback } of definition.parameters) {
    const options: Value[] = [];
    const next = isKeywordOnly ? undefined : positional[0];
    const byName = named.findLast(({ key }) => textOf(key) === name);
    if (spread === '*')
      options.push(
        collection(
          'list',
          positional.splice(0).map((entry) => ({ ...entry, key: undefined })),
        ),
      );
    else if (spread) options.push(collection('dict', [...named]));
    else if (byName) options.push(byName.value);
    // After an item that may be absent, the positions of the rest are not known.
    else if (next) options.push(...(next.isMaybe ? positional : positional.splice(0, 1)).map(({ value }) => value));
    else options.push(...named.filter(({ key }) => key?.is !== 'constant').map(({ value }) => value));
    if (!spread) named = named.filter(({ key }) => textOf(key) !== name);
    if (fallback && ((byName ?? next)?.isMaybe || !(byName ?? next))) options.push(defaults.get(name) ?? unknown());
    trace.scope.names.set(name, either(options));
  }
}

/** A function, with its defaults as they are where it is defined. */
export function closureOf(trace: Trace, definition: Definition): Closure {
  const defaults = new Map(
    definition.parameters.flatMap(({ name, fallback }) =>
      fallback ? [[name, evaluate(trace, fallback)] as const] : [],
    ),
  );
  return { is: 'function', definition, scope: trace.scope, defaults };
}
