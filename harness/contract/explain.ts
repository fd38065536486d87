import { z } from 'zod';
import { likely } from '../value/likely.js';
import { unique } from '../value/text.js';

type Issue = z.core.$ZodIssue;

/** The fields that the schema knows at a path. */
function fieldsAt(schema: z.core.$ZodType | undefined, path: PropertyKey[]): string[] {
  const [key, ...rest] = path;
  if (schema instanceof z.ZodOptional) return fieldsAt(schema.unwrap(), path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => fieldsAt(option, path));
  if (schema instanceof z.ZodObject) {
    return key === undefined ? Object.keys(schema.shape) : fieldsAt(schema.shape[String(key)], rest);
  }
  if (key === undefined) return [];
  if (schema instanceof z.ZodRecord) return fieldsAt(schema.valueType, rest);
  return schema instanceof z.ZodArray ? fieldsAt(schema.element, rest) : [];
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
  if (issue.code === 'invalid_union' && issue.message === 'Invalid input') {
    const nearest = issue.errors.toSorted((a, b) => cost(a) - cost(b))[0] ?? [];
    if (nearest.length > 0 && cost(nearest) < 100) return nearest.flatMap((inner) => describe(schema, inner, path));
    const expected = issue.errors.flat().map((inner) => /expected ([^,]+)/.exec(inner.message)?.[1] ?? 'another value');
    return [`${at(path)}: expected ${unique(expected).join(' or ')}`];
  }
  if (issue.code === 'unrecognized_keys') {
    const known = unique(fieldsAt(schema, path));
    return issue.keys.map((key) => {
      const guess = known.includes(key) ? undefined : likely(key, known);
      const hint = guess ? `Did you mean "${guess}"?` : `The fields here are ${known.join(', ')}.`;
      return `${at([...path, key])}: ${known.includes(key) ? 'does not go with the fields beside it.' : `unknown field. ${hint}`}`;
    });
  }
  const message = issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : issue.message;
  return [
    `${at(path)}: ${message.replace(/^Invalid (input|option): /, '').replace('received undefined', 'and it is missing')}`,
  ];
}

/** One line for each mistake, naming the field. */
export function explain(schema: z.ZodType, error: z.ZodError): string[] {
  return error.issues.flatMap((issue) => describe(schema, issue, []));
}
