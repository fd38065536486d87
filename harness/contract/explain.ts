import * as z from 'zod';
import { likely } from '../guess/likely.js';
import { unique } from '../json/lists.js';

type Issue = z.core.$ZodIssue;

/** The fields of each kind of object that the schema takes at a path. */
function shapesAt(schema: z.core.$ZodType | undefined, path: PropertyKey[]): string[][] {
  const [key, ...rest] = path;
  if (schema instanceof z.ZodOptional) return shapesAt(schema.unwrap(), path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => shapesAt(option, path));
  if (schema instanceof z.ZodObject) {
    return key === undefined ? [Object.keys(schema.shape)] : shapesAt(schema.shape[String(key)], rest);
  }
  if (key === undefined) return [];
  if (schema instanceof z.ZodRecord) return shapesAt(schema.valueType, rest);
  return schema instanceof z.ZodArray ? shapesAt(schema.element, rest) : [];
}

/** One of zod's names for a type, as the author of a contract would know it. */
function spelled(type: string, shapes: string[][]): string[] {
  if (type === 'record') return ['{ name: value }'];
  return type === 'object' && shapes.length > 0 ? shapes.map((fields) => `{ ${fields.join(', ')} }`) : [type];
}

/** How far a union's branch is from what was written. The nearest is the one that was meant. */
function cost(issues: Issue[]): number {
  return issues.reduce((sum, issue) => {
    if (issue.code === 'unrecognized_keys') return sum + issue.keys.length;
    return sum + (issue.path.length === 0 && /^invalid_(type|value)$/.test(issue.code) ? 100 : 0.9);
  }, 0);
}

function describe(schema: z.ZodType, issue: Issue, parent: PropertyKey[]): string[] {
  const path = [...parent, ...issue.path];
  const at = (parts: PropertyKey[]): string => parts.map(String).join('.') || 'the default export';
  const shapes = shapesAt(schema, path);
  if (issue.code === 'invalid_union' && issue.message === 'Invalid input') {
    const nearest = issue.errors.toSorted((a, b) => cost(a) - cost(b))[0] ?? [];
    if (nearest.length > 0 && cost(nearest) < 100) return nearest.flatMap((inner) => describe(schema, inner, path));
    const types = issue.errors.flat().map((inner) => /expected ([^,]+)/.exec(inner.message)?.[1] ?? 'another value');
    if (types.includes('null')) return [`${at(path)}: expected plain JSON, with no undefined, Date, Map or function`];
    return [`${at(path)}: expected ${unique(types.flatMap((type) => spelled(type, shapes))).join(' or ')}`];
  }
  if (issue.code === 'unrecognized_keys') {
    const known = unique(shapes.flat());
    return issue.keys.map((key) => {
      const guess = known.includes(key) ? undefined : likely(key, known);
      const hint = guess ? `Did you mean "${guess}"?` : `The fields here are ${known.join(', ')}.`;
      return `${at([...path, key])}: ${known.includes(key) ? 'does not go with the fields beside it.' : `unknown field. ${hint}`}`;
    });
  }
  const message = issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : issue.message;
  const plain = message
    .replace(/^Invalid (input|option): /, '')
    .replace('received undefined', 'and it is missing')
    .replace(/(?<=^expected )(object|record)/, (type) => spelled(type, path.length > 0 ? shapes : []).join(' or '))
    .replaceAll('"|"', '", "');
  return [`${at(path)}: ${plain}`];
}

/** One line for each mistake, naming the field. */
export function explain(schema: z.ZodType, error: z.ZodError): string[] {
  return error.issues.flatMap((issue) => describe(schema, issue, []));
}
