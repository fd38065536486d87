const MAX_DEPTH = 3;

/** Each value that `matches` accepts in a module's exports, with the key that it stands under. Lists and maps are opened. */
export function findExported<T>(exported: unknown, matches: (value: object) => boolean): [key: string, value: T][] {
  const found = new Map<unknown, string>();
  let level: [string, unknown][] = [['', exported]];
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    level = level.flatMap(([key, value]): [string, unknown][] => {
      if (typeof value !== 'object' || value === null || found.has(value)) return [];
      try {
        if (!matches(value))
          return value instanceof Map ? [...value] : Object.entries(value instanceof Set ? [...value] : value);
        found.set(value, key);
      } catch {
        // A client or a settings object that throws until it is configured holds no tools.
      }
      return [];
    });
  }
  return [...found].map(([value, key]) => [key, value as T]);
}
