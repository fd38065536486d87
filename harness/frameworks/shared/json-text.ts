/** A value as JSON, by which to tell later whether it was changed in place. One that has a cycle has none. */
export function jsonOf(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}
