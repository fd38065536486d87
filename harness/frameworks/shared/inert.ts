import type { Namespace } from '../../model/framework.js';

const made = new WeakSet<object>();
/** How a model's answer is taken. */
const ANSWERS: PropertyKey[] = [Symbol.asyncIterator, 'collect', 'next'];

export const isInert = (value: unknown): boolean => made.has(value as object);

/**
 * Stands in for a model, a plugin or the room: it can be built, called and awaited, and does nothing.
 * Reading an answer from it calls `onAnswer`, since an empty answer would pass for a lost fact.
 */
export function inert(onAnswer: () => never): Namespace {
  const make = (promised: Namespace = {}): Namespace => {
    const proxy: Namespace = new Proxy(function () {}.bind(null), {
      get(_, key) {
        if (key === Symbol.toPrimitive) return () => '';
        if (key === Symbol.iterator) return () => [].values();
        if (ANSWERS.includes(key)) return onAnswer;
        if (typeof key === 'symbol' || key === 'toJSON') return undefined;
        return key === 'then' ? promised.then : plain;
      },
      set: () => true,
      apply: () => awaitable,
      construct: () => plain,
      // A compiler's CommonJS interop copies the own names of a module, and inherits the rest.
      getPrototypeOf: () => heir,
    }) as unknown as Namespace;
    made.add(proxy);
    return proxy;
  };
  const heir = new Proxy({}, { get: (_, key) => plain[key as string] });
  const plain = make();
  const awaitable = make({ then: (next: () => unknown) => Promise.resolve(plain).then(next) });
  return plain;
}

/** An object whose other members are those of `rest`. */
export function backedBy<T extends object>(known: T, rest: Namespace): T {
  return new Proxy(known, { get: (own, key) => (key in own ? Reflect.get(own, key) : rest[key as string]) });
}
