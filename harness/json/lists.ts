export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function listOf<T>(value: T | readonly T[] | undefined): T[] {
  return value === undefined ? [] : Array.isArray(value) ? [...(value as T[])] : [value as T];
}
