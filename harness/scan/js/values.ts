import type { ts } from 'ts-morph';
import type { SqlColumns } from '../../notation/sql-columns.js';
import type { FrameworkScan, Members } from './framework.js';
import type { Access, Run } from './machine.js';
import type { Module, Scope } from './scope.js';

/** What the interpreter knows about the result of an expression. */
export type Value =
  | { kind: 'unknown'; query?: Query }
  | { kind: 'union'; options: Value[] }
  | { kind: 'module'; module: Module }
  | Literal
  | Text
  | State
  | Carrier
  | ObjectValue
  | List
  | Closure
  | ClassValue
  | External;

export type Primitive = string | number | boolean | null | undefined;

export interface Literal {
  kind: 'literal';
  value: Primitive;
  /** Other code may have changed it, so it can name a key but cannot decide a branch. */
  loose?: boolean;
  /** The call that first passed it as an argument. */
  passedAt?: ts.Node;
}

/** A string of which only the start is known. */
interface Text {
  kind: 'text';
  prefix: string;
  passedAt?: ts.Node;
  /** The value that it is the JSON of. */
  encodes?: Value;
  /** For a text that may be SQL, all of it, with a gap for each part that is not known. */
  sql?: string;
}

export type Statement = SqlColumns & { node: ts.Node };

/** What a value from a database client stands for: a table, a query on it, or the rows that the query gives. */
export interface Query {
  table: string;
  /** Present if it gives whole rows: the names in them that are no columns of the table. */
  others?: string[];
  /** Code names an ORM's fields, which may differ from the columns. */
  isMapped?: boolean;
  /** It is a model or one of its documents, or a table whose members are its columns. */
  declared?: 'model' | 'columns';
  isSql?: boolean;
  /** It is prepared, and has yet to be run. */
  statement?: Statement;
}

export interface Root {
  access: 'state' | 'store' | 'snapshot';
  /** It may be a wrapper, with the session itself under a member such as `state`. */
  wraps?: boolean;
  /** Present when it may not be the session. It counts once a tool writes through a root that shares a label. */
  guess?: string[];
  /** It is the context that a home-made tool was handed, so a member named like a session certainly is one. */
  isContext?: boolean;
  /** It may keep the session under `data`. */
  holdsData?: boolean;
  /** It was made here, so outside a tool a write to it is seeding. */
  isNew?: boolean;
}

/** The session, or a value inside it. */
export interface State {
  kind: 'state';
  root: Root;
  path: string[];
  /** It lies somewhere beneath `path`, under a key that the source does not give. */
  open?: boolean;
  prefix?: string;
  /** What the source shows it to be: its class, or the object that it started as. */
  known?: Value;
  /** The read that produced it. */
  read?: Access;
  /** The call that supplied its key. */
  passedAt?: ts.Node;
}

/** An SDK's object that has the session somewhere inside. */
export interface Carrier {
  kind: 'carrier';
  members: Members;
  /** It is where a tool's arguments go, so in most versions of the SDK it holds nothing else. */
  isArguments?: boolean;
  /** It is a socket, on which each property that the project assigns is a key. */
  isConnection?: boolean;
  /** What each of those arguments may hold. */
  values?: Map<string, Value>;
}

export interface Property {
  value: Value;
  node: ts.Node;
}

/** An object literal, an instance or a `Map`. */
export interface ObjectValue {
  kind: 'object';
  id: number;
  run: Run;
  properties: Map<string, Property>;
  /** Properties under keys that could not be resolved. */
  computed: (Property & { prefix?: string })[];
  /** What was spread into it and could not be listed. */
  spreads: Value[];
  class?: ClassValue;
  isMap?: boolean;
  holdsSessions?: boolean;
  /** The last run that looked for an entry under a computed key. */
  searchedIn?: Run;
  /** It has been taken for the session, and what it starts with has been noted. */
  isGuessed?: boolean;
  /** The first variable or field that held it. */
  name?: string;
}

/** An array or a `Set`. */
export interface List {
  kind: 'list';
  id: number;
  items: Value[];
  /** Every item is certainly there, in this order. */
  exact: boolean;
}

export interface Closure {
  kind: 'function';
  id: number;
  node: ts.FunctionLikeDeclaration;
  scope: Scope;
  self?: Value;
  bound?: Value[];
}

export interface ClassValue {
  kind: 'class';
  node: ts.ClassLikeDeclaration;
  scope: Scope;
  parent?: Value;
  statics: ObjectValue;
}

/** A global, something from a package that is not read, or the result of calling either. */
export interface External {
  kind: 'external';
  /** The module specifier; empty for a global. */
  from: string;
  path: string[];
  framework?: FrameworkScan;
  /** Present on the result of a call. */
  madeFrom?: Value[];
  madeBy?: External;
  /** The result of a call that it is a member of, as `z.string()` is for `z.string().optional`. */
  receiver?: External;
  /** It is an agent or a route, so another from the same class is not the same. */
  isDistinct?: boolean;
  /** For such a value, the first variable or key that held it. */
  name?: string;
  query?: Query;
}

export const UNKNOWN: Value = { kind: 'unknown' };
/** The present time, in any form. */
export const NOW: Value = { kind: 'unknown' };
export const UNDEFINED: Literal = { kind: 'literal', value: undefined };

const MAX_OPTIONS = 96;

export function literal(value: Primitive): Literal {
  return { kind: 'literal', value };
}

export function optionsOf(value: Value): Value[] {
  return value.kind === 'union' ? value.options : [value];
}

/** A value that may be any of the given ones. */
export function union(values: Value[]): Value {
  if (values.length === 1) return values[0]!;
  const all: Value[] = [];
  // Loops, here and below, because `flatMap` is several times slower and the walk spends a third of its time here.
  for (const value of values) {
    if (value.kind === 'union') all.push(...value.options);
    else all.push(value);
  }
  let options = distinct(all);
  if (options.length > MAX_OPTIONS) {
    // Objects are dropped first, since they multiply fastest, and key names come from the other kinds of value.
    options = distinct([
      ...options.filter(({ kind }) => kind !== 'object' && kind !== 'list').slice(0, MAX_OPTIONS),
      UNKNOWN,
    ]);
  }
  return options.length > 1 ? { kind: 'union', options } : (options[0] ?? UNKNOWN);
}

export function distinct(values: Value[]): Value[] {
  if (values.length < 2) return values;
  const kept: Value[] = [];
  // A literal is known by its own value, so each sort of literal has its own index.
  const indexes: Map<unknown, number>[] = [];
  for (const value of values) {
    const index = (indexes[value.kind === 'literal' ? (value.loose ? 2 : 1) : 0] ??= new Map());
    const key = identity(value);
    const at = index.get(key);
    if (at === undefined) index.set(key, kept.length);
    kept[at ?? kept.length] = value;
  }
  return kept;
}

function identity(value: Value): unknown {
  switch (value.kind) {
    case 'literal':
      return value.value;
    case 'text':
      return `text ${value.sql ?? value.prefix}`;
    case 'state':
      return `state ${value.root.guess} ${value.open} ${value.prefix} ${value.path}`;
    case 'external':
      return value.isDistinct ? value : (value.query ?? `external ${value.from} ${value.path}`);
    case 'unknown':
      return value.query ?? value;
    default:
      return value;
  }
}

export function mapOptions(value: Value, change: (option: Value) => Value): Value {
  if (value.kind !== 'union') return change(value);
  const changed = value.options.map(change);
  return changed.every((option, at) => option === value.options[at]) ? value : union(changed);
}

export function loosen(value: Value): Value {
  return mapOptions(value, (option) =>
    option.kind === 'literal' && !option.loose ? { ...option, loose: true } : option,
  );
}

export function isNothing(value: Value): boolean {
  return value.kind === 'literal' && (value.value === undefined || value.value === null);
}

/** Whether the value is certainly truthy or certainly falsy. */
export function truthOf(value: Value): boolean | undefined {
  if (value.kind === 'literal') return value.loose ? undefined : Boolean(value.value);
  if (value.kind !== 'union') return undefined;
  const truths = new Set(value.options.map(truthOf));
  return truths.size === 1 ? [...truths][0] : undefined;
}

/** For an object that is only guessed to be the session, the object itself: it may well be plain configuration. */
export function unguessed(value: Value): Value {
  return value.kind === 'state' && value.root.guess && value.known ? value.known : value;
}

export function stringOf(value: Value | undefined): string | undefined {
  const plain = value && unguessed(value);
  return plain?.kind === 'literal' && typeof plain.value === 'string' ? plain.value : undefined;
}

/** The query that a value, or the first of its options to have one, comes from. */
export function queryIn(value: Value): Query | undefined {
  if (value.kind === 'union') return value.options.map(queryIn).find(Boolean);
  return value.kind === 'unknown' || value.kind === 'external' ? value.query : undefined;
}

export interface Key {
  name: string | null;
  prefix?: string;
  passedAt?: ts.Node;
}

/** Every property name that the value could stand for. */
export function keysOf(value: Value): Key[] {
  const keys = optionsOf(value)
    .filter((option) => !isNothing(option) && (option.kind !== 'literal' || option.value !== false))
    .map((option): Key => {
      if (option.kind === 'text') return { name: null, prefix: option.prefix, passedAt: option.passedAt };
      return option.kind === 'literal' ? { name: String(option.value), passedAt: option.passedAt } : { name: null };
    });
  return keys.length > 0 ? keys : [{ name: null }];
}

/** The functions that a value may be. A wrapper from a package is taken to behave as the function it was given. */
export function functionsOf(value: Value | undefined): Closure[] {
  if (value?.kind === 'function') return [value];
  const parts = value?.kind === 'union' ? value.options : value?.kind === 'external' ? value.madeFrom : undefined;
  const found: Closure[] = [];
  for (const part of parts ?? []) found.push(...functionsOf(part));
  return found;
}

/** Looks a name up in a table without meeting `Object.prototype`, since the name comes from the user's source. */
export function entryOf<T>(table: Record<string, T> | undefined, name: string): T | undefined {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}
