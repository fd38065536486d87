import * as fc from 'fast-check';
import { samplesFor } from '../guess/samples.js';
import { listOf } from '../json/lists.js';
import { isObject } from '../json/values.js';
import type { Json, JsonObject } from '../model/json.js';
import { wordsOf } from '../text/words.js';

const MAX_DEPTH = 4;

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
  const matching = pattern === undefined || samplesFor(format) ? [] : patternValues(pattern);
  if (matching.length > 0) return matching;
  // Each argument gets its own words, so that one is never taken for another.
  const own = wordsOf(name).join(' ');
  const texts = samplesFor(format) ?? samplesFor(name) ?? [`amber ${own}`, `cobalt ${own}`];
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
