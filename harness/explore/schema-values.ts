import * as fc from 'fast-check';
import { listOf } from '../json/lists.js';
import { isObject } from '../json/values.js';
import type { Json, JsonObject } from '../model/json.js';
import { wordsOf } from '../text/words.js';

const MAX_DEPTH = 4;

/** Two values for each kind of text that a tool may parse, found by the schema's format or the argument's name. */
const TEXTS: [kind: RegExp, values: string[]][] = [
  [/date time/, ['2026-02-17T09:30:00Z', '2026-03-24T14:45:00Z']],
  [/\b(date|dob|birth|day)\b/, ['1987-02-17', '1992-11-24']],
  [/\btime\b/, ['09:30:00', '14:45:00']],
  [/\be ?mail\b/, ['noor.vale@example.com', 'tomas.reed@example.org']],
  [/\b(phone|mobile|tel)\b/, ['+12025550147', '+12025550183']],
  [/\b(url|uri|link)\b/, ['https://example.com/first', 'https://example.org/other']],
  [/\buuid\b/, ['3f2b8c1e-7a4d-4e69-9b15-c08d5e6f7a21', '9c41d7e2-5b38-4f06-a7c9-1e2f3b4d5c68']],
  [/\b(pin|cvv|otp|code|number|zip)\b/, ['7362', '5918']],
];

function patternValues(pattern: string): string[] {
  try {
    return fc.sample(fc.stringMatching(new RegExp(pattern)), { seed: 1, numRuns: 2 });
  } catch {
    // fast-check does not know every construct. The tool's own validation has the last word.
    return [];
  }
}

function textValues(schema: JsonObject, name: string): string[] {
  const {
    pattern,
    format = '',
    minLength = 0,
    maxLength,
  } = schema as { pattern?: string; format?: string; minLength?: number; maxLength?: number };
  const hint = (text: string): string[] | undefined => TEXTS.find(([kind]) => kind.test(wordsOf(text).join(' ')))?.[1];
  const matching = pattern === undefined || hint(format) ? [] : patternValues(pattern);
  if (matching.length > 0) return matching;
  // Each argument gets its own words, so that one is never taken for another.
  const own = wordsOf(name).join(' ');
  const texts = hint(format) ?? hint(name) ?? [`amber ${own}`, `cobalt ${own}`];
  return texts.map((text) => text.padEnd(minLength, text).slice(0, maxLength));
}

/** Those of the numbers that a schema allows, and its own bounds. */
export function numbersWithin(schema: JsonObject, numbers: number[]): number[] {
  const {
    minimum = -Infinity,
    maximum = Infinity,
    exclusiveMinimum: above = -Infinity,
    exclusiveMaximum: below = Infinity,
  } = schema as Record<string, number>;
  // zod gives an integer the bounds of a safe one, which say nothing of the tool.
  const bounds = [minimum, above + 1, maximum, below - 1].filter((bound) => Math.abs(bound) < 1e12);
  return [...numbers, ...bounds].filter(
    (value) => value >= minimum && value <= maximum && value > above && value < below,
  );
}

/** The branches of a union, or the schema itself. `null` stands for leaving an argument out, and is not one. */
export function branchesOf(schema: Json | undefined): JsonObject[] {
  if (!isObject(schema)) return [];
  const options = listOf((schema.anyOf ?? schema.oneOf) as Json[] | undefined);
  return options.length > 0 ? options.flatMap(branchesOf) : schema.type === 'null' ? [] : [schema];
}

/** A few values that fit a JSON Schema. */
export function schemaValues(schema: Json | undefined, name: string, depth = 0): Json[] {
  if (depth > MAX_DEPTH) return [];
  return branchesOf(schema).flatMap((branch): Json[] => {
    if (branch.const !== undefined) return [branch.const];
    if (Array.isArray(branch.enum)) return branch.enum.filter((member) => member !== null);
    const type = listOf(branch.type).find((option) => option !== 'null');
    if (type === 'boolean') return [true, false];
    if (type === 'number' || type === 'integer') return numbersWithin(branch, [37, 2, 48_600]);
    if (type === 'array') {
      const items = schemaValues(branch.items ?? {}, name, depth + 1);
      return [items.slice(0, 1), items.slice(0, 2)];
    }
    if (type !== 'object') return textValues(branch, name);
    const fields = Object.entries(branch.properties ?? {}).map(
      ([key, field]) => [key, schemaValues(field as Json, key, depth + 1)] as const,
    );
    return [0, 1].map((at) =>
      Object.fromEntries(
        fields.flatMap(([key, values]) => (values.length > 0 ? [[key, values[at] ?? values[0]!]] : [])),
      ),
    );
  });
}
