import type { Json, JsonObject, Scalar } from '../model/json.js';
import { LIMITS } from '../model/limits.js';

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value under a name that a user chose, which may be `constructor` or `__proto__`. */
export function ownValue<T>(owner: Readonly<Record<string, T>> | undefined, name: string): T | undefined {
  return owner && Object.hasOwn(owner, name) ? owner[name] : undefined;
}

/** Sets a name as data, where assignment would take `__proto__` for the prototype. */
export function setOwn(owner: object, name: PropertyKey, value: unknown): void {
  Object.defineProperty(owner, name, { value, writable: true, enumerable: true, configurable: true });
}

export function same(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** Whether a value says nothing: missing, null, blank, an empty list or object, or one of `emptyValues`. */
export function isEmpty(value: Json | undefined, emptyValues: readonly Json[] = []): boolean {
  if (value === undefined || value === null || emptyValues.some((empty) => same(empty, value))) return true;
  if (typeof value === 'string') return value.trim() === '';
  return typeof value === 'object' && Object.values(value).every((part) => isEmpty(part));
}

/** Whether a value is nested more deeply than the code that walks it can go. */
export function isTooDeep(value: unknown, levels: number = LIMITS.nesting): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((part) => isTooDeep(part, levels - 1));
}

/** The object or list that a string holds as JSON. Any other value is returned as it is. */
export function unwrap(value: Json): Json {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    const held = JSON.parse(value) as Json;
    // A short text cannot be deep enough to fill the stack.
    return value.length > 10 * LIMITS.nesting && isTooDeep(held) ? value : held;
  } catch {
    return value;
  }
}

export interface Leaf {
  path: string[];
  value: Scalar;
}

/** Every string, number and boolean in a value. */
export function leavesOf(value: Json | undefined, path: string[] = [], found: Leaf[] = []): Leaf[] {
  if (value === undefined || value === null) return found;
  if (typeof value !== 'object') found.push({ path, value });
  else for (const [key, part] of Object.entries(value)) leavesOf(part, [...path, key], found);
  return found;
}

export function mapLeaves(value: Json, change: (leaf: Scalar, path: string[]) => Json, path: string[] = []): Json {
  if (value === null) return null;
  if (typeof value !== 'object') return change(value, path);
  if (Array.isArray(value)) return value.map((part, index) => mapLeaves(part, change, [...path, String(index)]));
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, mapLeaves(part, change, [...path, key])]));
}

/** Whether `actual` holds all of `expected`. A string may be any part of a text result. */
export function matchesPart(actual: Json | undefined, expected: Json, isRoot = true): boolean {
  if (isRoot && typeof expected === 'string' && typeof actual === 'string') return actual.includes(expected);
  if (typeof expected !== 'object' || expected === null) return (actual ?? null) === expected;
  const found = unwrap(actual ?? null);
  if (Array.isArray(expected)) {
    return (
      Array.isArray(found) &&
      found.length === expected.length &&
      expected.every((part, index) => matchesPart(found[index], part, false))
    );
  }
  return (
    isObject(found) && Object.entries(expected).every(([key, part]) => matchesPart(ownValue(found, key), part, false))
  );
}

/** The strings in a value that is one text, or a list or map of them. */
export function textsIn(value: Json | undefined): string[] {
  return leavesOf(value).flatMap((leaf) => (typeof leaf.value === 'string' && leaf.value.trim() ? [leaf.value] : []));
}
