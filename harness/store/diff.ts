import { unique } from '../json/lists.js';
import { same } from '../json/values.js';
import type { Json } from '../model/json.js';

const LONGEST = 200;

/** A value that differs, or that only one side has. */
export interface Change {
  path: string[];
  before?: Json;
  after?: Json;
}

/** The order of keys, and how the file is laid out, do not count. */
export function changesBetween(before: Json | undefined, after: Json | undefined, path: string[] = []): Change[] {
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
    return [{ path, before, after }];
  }
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return unique([...old.keys(), ...now.keys()]).flatMap((key) =>
    changesBetween(old.get(key), now.get(key), [...path, key]),
  );
}

function line(sign: string, path: string[], value: Json | undefined): string[] {
  if (value === undefined) return [];
  const text = JSON.stringify(value);
  return [`${sign} ${path.join('.')}: ${text.length > LONGEST ? `${text.slice(0, LONGEST)}...` : text}`];
}

/** A `-` and a `+` line for each change. `hide` masks the secrets in what was stored. */
export function diffOf(changes: Change[], hide: <T>(stored: T) => T): string[] {
  return changes.flatMap(({ path, before, after }) => {
    const [place, old] = [hide(path), before === undefined ? undefined : hide(before)];
    const note = same(old, before) ? '' : '   (masked here, and not in the file)';
    return [...line('-', place, old).map((text) => text + note), ...line('+', place, after)];
  });
}
