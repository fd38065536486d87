import type { Json, Path } from '../model/json.js';
import { isObject, ownValue, unwrap } from './values.js';

const PICK = /^(.*?)\[([^=[\]]+)=([^\]]*)\](.*)$/;

export function pathText(path: Path): string {
  return typeof path === 'string' ? path : path.join('.');
}

/** The value at a path. A key may itself hold dots, and a string that holds JSON is read as JSON. */
export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  if (typeof path !== 'string') return walk(root, path.map(String), false);
  return walk(root, path === '' ? [] : withIndexes(root, path).split('.'), true);
}

/** A path with the index of each entry that it picks by a member, as `fields[id=7].value` does. One that is not there stays. */
export function withIndexes(root: Json | undefined, path: string): string {
  const [, before, member, wanted, after] = (path.includes('[') && PICK.exec(path)) || [];
  const list = before === undefined ? undefined : unwrap(valueAt(root, before) ?? null);
  const index = Array.isArray(list) ? list.findIndex((entry) => String(valueAt(entry, member!)) === wanted) : -1;
  return index < 0 ? path : withIndexes(root, `${before && `${before}.`}${index}${after}`);
}

function walk(value: Json | undefined, parts: string[], mayJoin: boolean): Json | undefined {
  if (value === undefined || parts.length === 0) return value;
  const parent = unwrap(value);
  if (typeof parent !== 'object' || parent === null) return undefined;
  for (let length = mayJoin ? parts.length : 1; length > 0; length--) {
    const key = parts.slice(0, length).join('.');
    if (!Object.hasOwn(parent, key)) continue;
    const found = walk((parent as Record<string, Json>)[key], parts.slice(length), mayJoin);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** A copy of `root` with `value` at the path. */
export function withValue(root: Json | undefined, path: readonly string[], value: Json): Json {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  if (Array.isArray(root)) return root.map((part, at) => (String(at) === key ? withValue(part, rest, value) : part));
  const parent = isObject(root) ? root : {};
  return { ...parent, [key]: withValue(ownValue(parent, key), rest, value) };
}

/** Whether a dotted name is `parent` or lies under it. The empty name is the root. */
export function isUnder(name: string, parent: string): boolean {
  return parent === '' || name === parent || name.startsWith(`${parent}.`);
}

/** Whether one of two dotted names lies under the other. */
export function overlaps(a: string, b: string): boolean {
  return isUnder(a, b) || isUnder(b, a);
}

/** Tells whether a name overlaps any of `names`, without going through them all. */
export function overlapsAny(names: Iterable<string>): (name: string) => boolean {
  const lineOf = (name: string): string[] => {
    const line = ['', name];
    for (let dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) line.push(name.slice(0, dot));
    return line;
  };
  const whole = new Set(names);
  const above = new Set([...whole].flatMap(lineOf));
  return (name) => above.has(name) || lineOf(name).some((parent) => whole.has(parent));
}
