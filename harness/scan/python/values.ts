import { unique } from '../../json/lists.js';
import type { Scalar } from '../../model/json.js';
import type { Definition } from './syntax/tree.js';

/** What the source says about a value. */
export type Value = (
  | Constant
  | { is: 'unknown'; prefix?: string; isFixed?: boolean }
  | { is: 'either'; options: Value[] }
  | { is: 'context' | 'memory' }
  | { is: 'method'; of: Value; name: string }
  | { is: 'partial'; callee: Value; given: Given }
  | { is: 'toolDecorator'; description: string }
  | { is: 'module'; module: Module }
  | { is: 'super'; self: Value; after: Class }
  | External
  | Collection
  | Closure
  | Class
  | Instance
) & {
  /** The memory keys that a test of this value would be a test of. */
  reads?: string[];
  /** The values that it was computed from, which lead back to the call that names a key. */
  madeOf?: Value[];
};

interface Constant {
  is: 'constant';
  value: Scalar | null;
  /** One of the things that the model may have passed, and not a choice of the tool's. */
  isSaid?: boolean;
  isPath?: boolean;
  /** Its name in an enum. */
  member?: string;
}

/** A builtin, or a name from a module outside the project. `arguments` are those of a type, as in `Literal["a"]`. */
interface External {
  is: 'external';
  name: string;
  arguments?: Value[];
}

export interface Entry {
  key?: Value;
  value: Value;
  /** It may be absent, depending on the keys in `reads`. */
  isMaybe?: boolean;
  /** It stands for any number of items. */
  isMany?: boolean;
  reads?: string[];
}

export interface Collection {
  is: 'list' | 'set' | 'dict';
  entries: Entry[];
  born: number;
}

export interface Scope {
  names: Map<string, Value>;
  module: Module;
  parent?: Scope;
  /** Names declared `global` or `nonlocal`, and the scope that has each. */
  outer?: Map<string, Scope>;
}

export interface Module {
  /** The file, or the folder of a package that has no `__init__.py`. */
  path: string;
  /** As reports show it. */
  file: string;
  /** Where its submodules are, if it is a package. */
  folder?: string;
  scope: Scope;
  /** The first line that could not be read. */
  errorLine?: number;
}

export interface Closure {
  is: 'function';
  definition: Definition;
  scope: Scope;
  defaults: Map<string, Value>;
  owner?: Class;
  role?: 'staticmethod' | 'classmethod' | 'property' | 'contextmanager';
  setter?: Value;
  /** The function as written, if this is what a decorator put in its place. */
  wrapped?: Closure;
  /** `source` is the function as written, under any other decorators. */
  tool?: { description: string; source: Closure };
}

export interface Class {
  is: 'class';
  names: Map<string, Value>;
  bases: Value[];
  /** Its annotated attributes, which a dataclass takes as arguments. */
  fields: string[];
  members?: Value[];
  born: number;
}

export interface Instance {
  is: 'instance';
  of?: Class;
  names: Map<string, Value>;
  born: number;
}

/** The arguments of a call. An entry of `named` whose key is not known came from a `**` of something unknown. */
export interface Given {
  positional: Entry[];
  named: Entry[];
}

const MOST_OPTIONS = 64;
let clock = 0;

/** Orders objects and conditions, to tell which conditions arose after an object was made. */
export const now = (): number => ++clock;

export const constant = (value: Scalar | null): Value => ({ is: 'constant', value });
export const unknown = (...madeOf: Value[]): Value => ({ is: 'unknown', madeOf });
export const external = (name: string, types?: Value[]): Value => ({ is: 'external', name, arguments: types });
export const collection = (is: Collection['is'], entries: Entry[] = []): Collection => ({ is, entries, born: now() });
const entriesFor = (values: Value[]): Entry[] => values.map((value) => ({ value }));
export const tuple = (values: Value[]): Value => collection('list', entriesFor(values));
export const given = (...values: Value[]): Given => ({ positional: entriesFor(values), named: [] });
export const valuesIn = ({ positional, named }: Given): Value[] => [...positional, ...named].map(({ value }) => value);
export const optionsOf = (value: Value): Value[] => (value.is === 'either' ? value.options : [value]);
export const readsOf = (values: { reads?: string[] }[]): string[] => unique(values.flatMap(({ reads }) => reads ?? []));
export const isNone = (value: Value): boolean => value.is === 'constant' && value.value === null;

/** An unknown value that remembers the memory keys which its sources were read from. */
export const derived = (...madeOf: Value[]): Value => ({ is: 'unknown', madeOf, reads: readsOf(madeOf) });

/** A flag or a count. */
export const measure = (...of: Value[]): Value => ({ is: 'unknown', isFixed: true, reads: readsOf(of) });

export function isCollection(value: Value | undefined): value is Value & Collection {
  return value?.is === 'list' || value?.is === 'set' || value?.is === 'dict';
}

export function textOf(value: Value | undefined): string | undefined {
  return value?.is === 'constant' && typeof value.value === 'string' ? value.value : undefined;
}

export function namedIn({ named }: Given, name: string): Value | undefined {
  return named.findLast(({ key }) => textOf(key) === name)?.value;
}

export function isSame(a: Value, b: Value): boolean {
  if (a.is === 'external' && b.is === 'external') return a.name === b.name && a.arguments === b.arguments;
  return a === b || (a.is === 'constant' && b.is === 'constant' && a.value === b.value);
}

/** One of several values. `reads` are the keys that the choice depends on. */
export function either(values: Value[], reads: string[] = []): Value {
  const [first] = values;
  if (first && values.every((value) => value === first)) return first;
  let options: Value[] = [];
  for (const option of values.flatMap(optionsOf))
    if (!options.some((kept) => isSame(kept, option))) options.push(option);
  if (options.length > MOST_OPTIONS) options = [unknown(), ...options.filter((option) => holdsContext(option))];
  if (options.length < 2) return options[0] ?? unknown();
  return { is: 'either', options, reads: readsOf([...values, { reads }]) };
}

/** Whether Python would take it as true, if the source says. */
export function truthOf(value: Value): boolean | undefined {
  if (value.is === 'constant') return Boolean(value.value);
  if (value.is === 'either') return agreed(value.options.map(truthOf));
  if (isCollection(value)) return value.entries.some(({ isMaybe }) => !isMaybe) || undefined;
  return value.is === 'unknown' || value.is === 'external' || value.is === 'instance' ? undefined : true;
}

export function agreed(answers: (boolean | undefined)[]): boolean | undefined {
  return answers.every((answer) => answer === answers[0]) ? answers[0] : undefined;
}

/** The values, and all that `next` leads to from them. */
export function reachable(values: Value[], next: (value: Value) => Value[]): Set<Value> {
  const found = new Set(values);
  for (const value of found) for (const part of next(value)) found.add(part);
  return found;
}

export function contentsOf(value: Value): Value[] {
  if (isCollection(value)) return value.entries.flatMap(({ key, value }) => (key ? [key, value] : [value]));
  return value.is === 'either' ? value.options : [];
}

function heldBy(value: Value): Value[] {
  if (value.is === 'instance') return [...value.names.values()];
  if (value.is === 'partial') return [value.callee, ...valuesIn(value.given)];
  if (value.is === 'method') return [value.of];
  if (value.is !== 'function') return contentsOf(value);
  const enclosed: Value[] = [];
  for (let scope = value.scope; scope.parent; scope = scope.parent) enclosed.push(...scope.names.values());
  return enclosed;
}

/** Whether code that is given these values can reach the memory. */
export function holdsContext(...values: Value[]): boolean {
  return [...reachable(values, heldBy)].some(({ is }) => is === 'context' || is === 'memory');
}
