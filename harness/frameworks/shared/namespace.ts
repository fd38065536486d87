import type { Namespace } from '../../model/framework.js';

/** A copy of a module's exports, with those of `changes` that it has. */
export function withExports(namespace: unknown, changes: Namespace): Namespace {
  const known = Object.entries(changes).filter(([name]) => name in Object(namespace));
  return Object.create(Object.getPrototypeOf(Object(namespace)), {
    ...Object.getOwnPropertyDescriptors(Object(namespace)),
    ...Object.fromEntries(known.map(([name, value]) => [name, { value, enumerable: true }])),
  }) as Namespace;
}
