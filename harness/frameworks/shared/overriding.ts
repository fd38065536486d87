/** Runs `action` while `target` has these fields in place of its own. */
export async function overriding<T>(target: object, fields: object, action: () => Promise<T>): Promise<T> {
  const before = Object.keys(fields).map((key) => [key, Object.getOwnPropertyDescriptor(target, key)] as const);
  Object.assign(target, fields);
  try {
    return await action();
  } finally {
    for (const [key, descriptor] of before) {
      if (descriptor) Object.defineProperty(target, key, descriptor);
      else Reflect.deleteProperty(target, key);
    }
  }
}
