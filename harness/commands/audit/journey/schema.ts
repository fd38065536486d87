// As much of JSON Schema as a made-up value could break.
import { branchesOf, numbersWithin } from '../../../explore/schema-values.js';
import { listOf } from '../../../json/lists.js';
import { isObject, ownValue } from '../../../json/values.js';
import type { Json, JsonObject } from '../../../model/json.js';

/** The schema of the part of a value at a path. */
export function schemaAt(schema: Json | undefined, [key, ...rest]: string[]): Json | undefined {
  if (key === undefined || schema === undefined) return schema;
  const anyOf = branchesOf(schema).flatMap(({ properties, prefixItems, items, additionalProperties }) => {
    const own = ownValue((properties ?? prefixItems) as JsonObject | undefined, key);
    return schemaAt(own ?? items ?? additionalProperties, rest) ?? [];
  });
  return anyOf.length > 0 ? { anyOf } : undefined;
}

/** The values that a schema lists. */
export function membersOf(schema: Json | undefined): Json[] {
  return branchesOf(schema).flatMap((branch) => [...listOf(branch.enum), ...listOf(branch.const)]);
}

function matches(pattern: string, text: string): boolean {
  try {
    return new RegExp(pattern, pattern.includes('\\p{') ? 'u' : '').test(text);
  } catch {
    // It is in another language's dialect, and the tool has the last word.
    return true;
  }
}

function fitsBranch(branch: JsonObject, value: NonNullable<Json>): boolean {
  const members = membersOf(branch);
  if (members.length > 0) return members.includes(value);
  const type = Array.isArray(value) ? 'array' : typeof value;
  const types = listOf(branch.type).map((one) => (one === 'integer' && Number.isInteger(value) ? 'number' : one));
  if (types.length > 0 && !types.includes(type)) return false;
  const { pattern, minLength = 0, maxLength = Infinity, multipleOf } = branch as Record<string, number | undefined>;
  if (typeof value === 'string')
    return value.length >= minLength && value.length <= maxLength && (!pattern || matches(String(pattern), value));
  if (typeof value === 'number') {
    const steps = multipleOf ? value / multipleOf : 0;
    return numbersWithin(branch, [value]).includes(value) && Math.abs(steps - Math.round(steps)) < 1e-9;
  }
  if (isObject(value) && listOf(branch.required).some((key) => value[key as string] === undefined)) return false;
  return Object.entries(value).every(([key, part]) => fits(schemaAt(branch, [key]), part));
}

export function fits(schema: Json | undefined, value: Json): boolean {
  const branches = branchesOf(schema);
  return value === null || branches.length === 0 || branches.some((branch) => fitsBranch(branch, value));
}
