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

/**
 * A function or class that does what `around` says. Its members are those of the original. It is no proxy, because a
 * native class may have members that a proxy is not allowed to replace.
 */
export function wrapped(
  original: AnyFunction,
  around: (args: unknown[], proceed: (args: unknown[]) => unknown) => unknown,
): AnyFunction {
  function wrapper(this: unknown, ...given: unknown[]): unknown {
    const made: unknown = new.target;
    return around(given, (args) =>
      made
        ? Reflect.construct(original, args, made === wrapper ? original : (made as AnyFunction))
        : original.apply(this === wrapper ? original : this, args),
    );
  }
  wrapper.prototype = original.prototype;
  return Object.setPrototypeOf(Object.defineProperty(wrapper, 'name', { value: original.name }), original);
}
