import { resolve } from 'node:path';
import { branch } from './branches.js';
import { call } from './calls.js';
import { add, built, itemAt, itemsOf, pairsOf } from './collections.js';
import { callTool, isToolDecorator } from './decorators.js';
import { loop } from './loops.js';
import { attributeOf, setAttribute } from './members.js';
import { callPath } from './paths.js';
import { dotted, type Expression, type Statement } from './syntax/tree.js';
import { joined } from './texts.js';
import type { Trace } from './trace.js';
import {
  collection,
  constant,
  derived,
  either,
  external,
  holdsContext,
  isNone,
  measure,
  namedIn,
  now,
  optionsOf,
  textOf,
  truthOf,
  tuple,
  unknown,
  type Entry,
  type Given,
  type Value,
} from './values.js';

const LOGGING =
  /^(print|pprint)$|(^|[._])(log|logger|logging|structlog|structlogger|get_?logger)\.(\w+\.)*(debug|info|warn|warning|error|exception|critical|log|bind)$/i;
const LONGEST_RANGE = 50;

export function isLogging(node: Expression | Statement): boolean {
  return node.is === 'call' && LOGGING.test(dotted(node.callee));
}

const isExact = (entries: Entry[]): boolean => !entries.some(({ isMaybe }) => isMaybe);
const numberOf = (value: Value): number =>
  value.is === 'constant' && typeof value.value === 'number' ? value.value : NaN;

function zipped(sources: Value[]): Entry[] {
  const columns = sources.map(itemsOf);
  const exact = columns.filter(isExact);
  const rows = exact.length > 0 ? exact.reduce((a, b) => (b.length < a.length ? b : a)) : (columns[0] ?? []);
  return rows.map((row, at) => {
    const cells = columns.map((column) =>
      column === rows || isExact(column) ? (column[at]?.value ?? unknown()) : either(column.map(({ value }) => value)),
    );
    return { ...row, value: tuple(cells), isMaybe: exact.length < columns.length };
  });
}

function ranged(values: Value[]): Entry[] {
  const [from = NaN, to = NaN] = values.length === 1 ? [0, ...values.map(numberOf)] : values.map(numberOf);
  if (values.length > 2 || !(to - from <= LONGEST_RANGE)) return [{ value: measure(), isMaybe: true, isMany: true }];
  return Array.from({ length: to - from }, (_, at) => ({ value: constant(from + at) }));
}

function attributeNamed(trace: Trace, [of = unknown(), name = unknown(), fallback]: Value[]): Value {
  const found = optionsOf(name).map((option) => {
    const text = textOf(option);
    if (text !== undefined) return attributeOf(trace, of, text);
    if (holdsContext(of)) trace.escape();
    return unknown();
  });
  const isMissing = fallback && found.some(({ is }) => is === 'unknown');
  return either(isMissing ? [...found, fallback] : found);
}

function mapped(trace: Trace, isFilter: boolean, [callee = unknown(), ...sources]: Value[]): Value {
  const made = collection('list');
  const { line } = trace.frame;
  loop(trace, zipped(sources), line, (row) => {
    const item = itemAt(row, constant(0));
    const result = isNone(callee) ? item : call(trace, callee, { positional: itemsOf(row), named: [] });
    return branch(
      trace,
      isFilter ? result : constant(true),
      line,
      () => void add(trace, made, { value: isFilter ? item : result }),
    );
  });
  return made;
}

/** A builtin or a function of the standard library, if it is one that bears on keys or on the context. */
export function callLibrary(trace: Trace, name: string, passed: Given): Value | undefined {
  const values = passed.positional.map(({ value }) => value);
  const [first = unknown(), second = unknown(), third = unknown()] = values;
  const after = (count: number): Given => ({ positional: passed.positional.slice(count), named: passed.named });
  if (isToolDecorator(external(name))) return callTool(passed);
  if (/^(logging|structlog|loguru)\./.test(name)) return external('logging.Logger');
  if (/^(pathlib\.|os\.path\.|os\.getcwd$)/.test(name))
    return callPath(trace.modules.root, name.split('.').at(-1) ?? '', values);
  switch (name) {
    case 'list':
    case 'tuple':
    case 'iter':
      return built(trace, 'list', values.flatMap(itemsOf));
    case 'reversed':
      return built(trace, 'list', itemsOf(first).toReversed());
    case 'sorted': {
      const items = itemsOf(first);
      const isPlain = passed.named.length === 0 && items.every(({ value }) => textOf(value) !== undefined);
      if (isPlain) items.sort((a, b) => ((textOf(a.value) ?? '') < (textOf(b.value) ?? '') ? -1 : 1));
      return built(trace, 'list', items);
    }
    case 'set':
    case 'frozenset':
      return built(trace, 'set', values.flatMap(itemsOf));
    case 'dict':
    case 'collections.OrderedDict':
    case 'types.MappingProxyType':
      return built(trace, 'dict', [...values.flatMap(pairsOf), ...passed.named]);
    case 'dict.fromkeys':
      return built(
        trace,
        'dict',
        itemsOf(first).map((entry) => ({ ...entry, key: entry.value, value: values[1] ?? constant(null) })),
      );
    case 'itertools.chain':
      return built(trace, 'list', values.flatMap(itemsOf));
    case 'zip':
      return collection('list', zipped(values));
    case 'enumerate': {
      const items = itemsOf(first);
      const start = numberOf(values[1] ?? namedIn(passed, 'start') ?? constant(0));
      const position = (at: number): Value =>
        isExact(items) && !Number.isNaN(start) ? constant(start + at) : measure();
      return collection(
        'list',
        items.map((entry, at) => ({ ...entry, value: tuple([position(at), entry.value]) })),
      );
    }
    case 'range':
      return collection('list', ranged(values));
    case 'map':
    case 'filter':
      return mapped(trace, name === 'filter', values);
    case 'next':
      return either([itemAt(first, unknown()), ...values.slice(1)]);
    case 'str':
      return joined(values.slice(0, 1));
    case 'bool': {
      const truth = truthOf(first);
      return truth === undefined ? measure(first) : constant(truth);
    }
    case 'any':
    case 'all':
      return measure(...itemsOf(first).map(({ value }) => value));
    case 'len':
    case 'isinstance':
    case 'callable':
    case 'id':
      return measure(first);
    case 'hasattr':
      return first.is === 'context' && textOf(second) === 'memory' ? constant(true) : measure();
    case 'int':
    case 'float':
    case 'repr':
    case 'type':
      return derived(first);
    case 'getattr':
      return attributeNamed(trace, values);
    case 'setattr':
    case 'object.__setattr__': {
      const attribute = textOf(second);
      if (attribute === undefined) return undefined;
      if (name !== 'setattr' && first.is === 'instance') first.names.set(attribute, third);
      else setAttribute(trace, first, attribute, third);
      return constant(null);
    }
    case 'super': {
      const { callee, passed: received } = trace.frame;
      return callee?.owner && received[0] ? { is: 'super', self: received[0], after: callee.owner } : undefined;
    }
    case 'locals':
      return collection(
        'dict',
        [...trace.scope.names].map(([key, value]) => ({ key: constant(key), value })),
      );
    case 'eval':
    case 'exec':
      trace.escape();
      return unknown();
    case 'typing.cast':
      return second;
    case 'copy.copy':
    case 'copy.deepcopy':
      return first.is === 'list' || first.is === 'set' || first.is === 'dict'
        ? built(trace, first.is, first.entries)
        : first;
    case 'dataclasses.asdict':
    case 'vars':
      return first.is === 'instance' ? fieldsOf(trace, first) : undefined;
    case 'types.SimpleNamespace':
      return {
        is: 'instance',
        names: new Map(passed.named.map(({ key, value }) => [textOf(key) ?? '', value])),
        born: now(),
      };
    case 'enum.auto':
      return external(name);
    case 'functools.partial':
      return { is: 'partial', callee: first, given: after(1) };
    case 'asyncio.to_thread':
      return call(trace, first, after(1));
    case 'asyncio.run':
    case 'asyncio.wait_for':
      return first;
    case 'importlib.import_module': {
      const modules = optionsOf(first).map((option) => textOf(option));
      return either(modules.map((module) => (module ? trace.modules.named(module, trace.scope.module) : unknown())));
    }
    case 'sys.path.insert':
    case 'sys.path.append':
      for (const folder of values.flatMap(optionsOf).flatMap((value) => textOf(value) ?? []))
        trace.modules.folders.add(resolve(trace.modules.root, folder));
      return constant(null);
    default:
      return undefined;
  }
}

function fieldsOf(trace: Trace, instance: Value & { is: 'instance' }): Value {
  const names = new Set([...(instance.of?.fields ?? []), ...instance.names.keys()]);
  return collection(
    'dict',
    [...names].map((name) => ({ key: constant(name), value: attributeOf(trace, instance, name) })),
  );
}
