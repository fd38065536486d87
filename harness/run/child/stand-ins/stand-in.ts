// A stand-in takes the place of anything: it has every member, and can be called, awaited, iterated and printed.
import { listens, reshapes, textFor } from '../../../guess/client.js';
import { AS_JSON } from '../to-json.js';
import type { Call } from './calls.js';

export type Callable = (...args: unknown[]) => unknown;

/** What is known of one stand-in. */
export interface Part {
  /** The package, parameter or host that it is a part of. */
  root: string;
  /** The members and calls that lead to it from there. */
  path: string[];
  name: string;
  /** How it reads in a text. */
  label: string;
  owner?: Part;
  /** Its members that have a real value. */
  members: Map<PropertyKey, unknown>;
  /** The values that it was made from, which its text and its JSON show. */
  madeFrom: unknown[];
  /** Objects whose members it has too, as a saved row has those that were written. */
  echoes: object[];
  /** The call that returned it, if it has not been awaited. */
  call?: Call;
  /** The call whose answer it is, or is a part of. */
  answers?: Call;
  /** The agent's own function that it wraps. */
  held?: Callable;
  /** It may hold the arguments of the tool call. */
  isMessage?: boolean;
  /** Its calls are the route's answer to its caller. */
  isResponse?: boolean;
  /** How it was first taken in a condition. */
  truth?: boolean;
}

/** What a run decides for its stand-ins. */
export interface World {
  /** A member that the tool call itself gives. */
  given(owner: Part, key: string): { value: unknown } | undefined;
  /** Whether a write to a member goes to the session. */
  takes(owner: Part, key: string, value: unknown): boolean;
  call(callee: Part, args: unknown[], isNew: boolean): unknown;
  isMethod(name: string): boolean;
  /** Notes a text that stands for a stand-in, and gives it back. */
  text(text: string, standIn: unknown): string;
}

/** An own member of what a stand-in was spread into, by which that object can fall back on it. */
export const SPREAD_FROM = Symbol('spread from');

const parts = new WeakMap<object, Part>();
/** The members by which the language, or a package that runs for real, would take it for an object of its own. */
const NEVER_THERE =
  /^(then|toJSON|constructor|__proto__|\$\$typeof|nodeType|asymmetricMatch|_zod|_def|~standard|getSQL)$/;
const OVER_ITEMS = /^(map|flatMap|forEach|reduce|filter|sort|toSorted|find|findLast|findIndex|some|every)$/;

export const partOf = (value: unknown): Part | undefined => parts.get(value as object);

export function rootPart(root: string, more?: Partial<Part>): Part {
  const name = root.split('/').at(-1)!;
  return { root, path: [], name, label: name, members: new Map(), madeFrom: [], echoes: [], ...more };
}

export function partUnder(owner: Part, name: string, more?: Partial<Part>): Part {
  const { root, answers, isMessage, isResponse } = owner;
  const echoes = /^(data|rows|item)$/.test(name) ? owner.echoes : [];
  const own = { path: [...owner.path, name], label: `${owner.label}.${name}`, members: new Map(), madeFrom: [] };
  return { root, name, owner, answers, isMessage, isResponse, echoes, ...own, ...more };
}

function jsonOf(part: Part): unknown {
  part.call?.passOn();
  const { madeFrom, members, echoes } = part;
  const own = members.size + echoes.length > 0 ? [Object.assign({}, ...echoes, Object.fromEntries(members))] : [];
  const all = [...madeFrom.filter((value) => typeof value !== 'function' || partOf(value)), ...own];
  return all.length > 1 ? all : (all[0] ?? `[${part.label}]`);
}

function textOf(part: Part): string {
  const json = jsonOf(part);
  if (typeof json === 'string') return json;
  try {
    return `[${part.label} ${JSON.stringify(json).replace(/[\\"{}[\]]+/g, ' ')}]`;
  } catch {
    return `[${part.label}]`;
  }
}

export function standIn(world: World, part: Part): Callable {
  const children = new Map<string, unknown>();
  const child = (key: string): unknown => {
    if (!children.has(key)) {
      const made = standIn(world, partUnder(part, key));
      const sample = world.isMethod(key) ? undefined : textFor(key);
      const text = sample && world.text(sample, made);
      if (text) part.answers?.texts.push(text);
      children.set(key, text || made);
    }
    return children.get(key);
  };
  const item = (): unknown => child('item');
  const text = (): string => world.text(textOf(part), self);
  const symbols: Record<symbol, unknown> = {
    [Symbol.toPrimitive]: (hint: string) => (hint === 'number' ? 1 : text()),
    [Symbol.iterator]: () => [item()].values(),
    [Symbol.asyncIterator]: async function* () {
      yield item();
    },
    [Symbol.hasInstance]: (value: unknown) => partOf(value) !== undefined,
    [AS_JSON]: () => jsonOf(part),
    get [SPREAD_FROM]() {
      return self;
    },
  };

  const member = (key: string): unknown => {
    const { call, answers, echoes } = part;
    if (call && !call.isValue && /^(then|catch|finally)$/.test(key))
      return (...args: unknown[]) => Reflect.apply(Promise.prototype[key as 'then'], call.answer(), args);
    if (call) call.isUsed = true;
    if (key === 'toJSON') return () => (typeof jsonOf(part) === 'string' ? text() : jsonOf(part));
    if (key === 'toString') return text;
    if (NEVER_THERE.test(key)) return undefined;
    const given = world.given(part, key);
    if (given) return given.value;
    const echo = echoes.find((each) => Object.hasOwn(each, key));
    if (echo) return Reflect.get(echo, key);
    if (key === 'length' || key === 'size') return 1;
    if (/^\d+$/.test(key)) return item();
    if (key === 'default' || key === 'prototype') return self;
    if (key === '__esModule') return true;
    const outcome = answers?.outcomeAt(part, key);
    return outcome ? outcome.value : child(key);
  };

  const apply = (args: unknown[]): unknown => {
    const { name, owner } = part;
    const [first] = args;
    const whole = owner && wholes.get(owner);
    if (owner && OVER_ITEMS.test(name) && typeof first === 'function' && !partOf(first)) {
      const items = [Reflect.get(whole!, 0)];
      const result = Reflect.apply(Array.prototype[name as 'map'], items, args);
      // No predicate can judge a stand-in.
      if (/^(some|every)$/.test(name)) return standIn(world, partUnder(owner, name));
      return name === 'filter' ? items : /^find(Last)?$/.test(name) ? items[0] : name === 'findIndex' ? 0 : result;
    }
    if (owner && (reshapes(name) || (name === 'join' && args.length < 2) || first instanceof RegExp)) {
      if (/^(slice|reverse|flat|to(Object|Array))$/.test(name)) return whole;
      const added = /^(replace|concat)/.test(name) ? args.slice(name === 'concat' ? 0 : 1) : [];
      return standIn(world, { ...owner, call: undefined, truth: undefined, madeFrom: [...owner.madeFrom, ...added] });
    }
    if (name === 'bind' && !owner?.call) return whole;
    return world.call(part, listens(name) ? args.filter((arg) => typeof arg !== 'function') : args, false);
  };

  const ownKeys = (): (string | symbol)[] => [
    ...new Set([...part.echoes.flatMap(Object.keys), ...(part.members.keys() as Iterable<string>), SPREAD_FROM]),
  ];
  // A bound function can be called and constructed, and has no member that a proxy must report truly.
  const self: Callable = new Proxy(function () {}.bind(undefined), {
    get(_, key, receiver) {
      if (part.members.has(key)) return part.members.get(key);
      // An object that inherits from it has only its named members.
      if (receiver !== self && (typeof key === 'symbol' || NEVER_THERE.test(key) || key === 'toString'))
        return Reflect.get(Object.prototype, key, receiver);
      return typeof key === 'symbol' ? symbols[key] : member(key);
    },
    set(_, key, value, receiver) {
      if (receiver === self)
        return (typeof key === 'string' && world.takes(part, key, value)) || Boolean(part.members.set(key, value));
      return Reflect.defineProperty(receiver, key, { value, writable: true, enumerable: true, configurable: true });
    },
    has: (_, key) => typeof key === 'string' && !NEVER_THERE.test(key) && !/^errors?$/.test(key),
    deleteProperty: (_, key) => part.members.delete(key) || true,
    ownKeys,
    getOwnPropertyDescriptor: (_, key) =>
      ownKeys().includes(key)
        ? { value: Reflect.get(self, key), writable: true, enumerable: true, configurable: true }
        : undefined,
    // A bundler copies a required module's own members, and inherits the rest from its prototype.
    getPrototypeOf: () => (part.path.length === 0 ? inheriting(self) : Function.prototype),
    apply: (_, __, args) => apply(args),
    construct: (_, args, made) =>
      made === self ? (world.call(part, args, true) as object) : Object.create(made.prototype as object),
  });
  parts.set(self, part);
  wholes.set(part, self);
  return self;
}

const wholes = new WeakMap<Part, Callable>();

function inheriting(whole: Callable): object {
  return new Proxy(Object.create(Function.prototype), { get: (_, key) => Reflect.get(whole, key) });
}
