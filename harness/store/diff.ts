import type { Json } from '../model/json.js';
import { unique } from '../value/text.js';

const LONGEST = 200;

function line(sign: string, path: string[], value: Json | undefined): string[] {
  if (value === undefined) return [];
  const text = JSON.stringify(value);
  return [`${sign} ${path.join('.')}: ${text.length > LONGEST ? `${text.slice(0, LONGEST)}...` : text}`];
}

/** A `-` and a `+` line for each value that differs. The order of keys, and how the file is laid out, do not count. */
export function diffOf(before: Json | undefined, after: Json | undefined, path: string[] = []): string[] {
  if (before === after) return [];
  // Composed and decomposed accents would give two lines that look the same.
  if (typeof before === 'string' && typeof after === 'string' && before.normalize() === after.normalize()) return [];
  if (
    !before ||
    !after ||
    typeof before !== 'object' ||
    typeof after !== 'object' ||
    Array.isArray(before) !== Array.isArray(after)
  ) {
    return [...line('-', path, before), ...line('+', path, after)];
  }
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return unique([...old.keys(), ...now.keys()]).flatMap((key) => diffOf(old.get(key), now.get(key), [...path, key]));
}
