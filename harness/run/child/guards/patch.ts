export type AnyFunction = (this: unknown, ...args: unknown[]) => unknown;

/** Replaces a method with one built from the original. Members such as `realpath.native` are kept. */
export function patch(owner: object, name: string, replace: (original: AnyFunction) => AnyFunction): void {
  const original = (owner as Record<string, unknown>)[name];
  if (typeof original !== 'function') return;
  const value = Object.assign(replace(original as AnyFunction), original);
  // `promisify` looks for these, and they are not enumerable.
  for (const key of Object.getOwnPropertySymbols(original).filter((symbol) => !Object.hasOwn(value, symbol)))
    Object.defineProperty(value, key, Object.getOwnPropertyDescriptor(original, key)!);
  Object.defineProperty(owner, name, {
    value,
    writable: true,
    configurable: true,
    enumerable: Object.keys(owner).includes(name),
  });
}
