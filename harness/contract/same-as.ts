import { suggest } from '../guess/likely.js';
import { valueAt } from '../json/path.js';
import { isObject, leavesOf } from '../json/values.js';
import type { Backend, Script, Step } from '../model/contract.js';
import type { Json, JsonObject } from '../model/json.js';
import { argumentName } from '../notation/fact-name.js';

/** One part of a journey that holds values: its start, its backend, a tool's arguments, or what the model sets. */
interface Part {
  /** Parts of one kind hold the same things at the same paths. */
  kind: string;
  values: JsonObject;
  factAt(path: string[]): string;
}

function partOf(step: Step): Part | undefined {
  if ('set' in step) return { kind: 'set', values: step.set, factAt: (path) => path.join('.') };
  return 'tool' in step && step.args
    ? { kind: `tool ${step.tool}`, values: step.args, factAt: (path) => argumentName(step.tool, path) }
    : undefined;
}

function partsOf({ start, backend, steps }: Script): [Part, Part, ...(Part | undefined)[]] {
  return [
    { kind: 'start', values: start, factAt: (path) => path.join('.') },
    { kind: 'backend', values: backend as JsonObject, factAt: () => '' },
    ...steps.map(partOf),
  ];
}

/** A journey with each value that `replace` answers for replaced. */
function rewrite(script: Script, replace: (value: Json, path: string[], part: Part) => Json | undefined): Script {
  const walk = (value: Json, path: string[], part: Part): Json => {
    const replaced = path.length > 0 ? replace(value, path, part) : undefined;
    if (replaced !== undefined || typeof value !== 'object' || value === null) return replaced ?? value;
    if (Array.isArray(value)) return value.map((item, at) => walk(item, [...path, String(at)], part));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, walk(item, [...path, key], part)]));
  };
  const [start, backend, ...values] = partsOf(script).map(
    (part) => part && (walk(part.values, [], part) as JsonObject),
  );
  const steps = script.steps.map((step, at) =>
    !values[at] ? step : 'set' in step ? { set: values[at] } : { ...step, args: values[at] },
  );
  const { overlap } = script;
  const other = overlap?.other && {
    ...overlap.other,
    steps: rewrite({ start: {}, backend: {}, steps: overlap.other.steps }, replace).steps,
  };
  return { start: start!, backend: backend as Backend, steps, ...(overlap && { overlap: { ...overlap, other } }) };
}

/** The values that a journey has at the same place, in order. */
function valuesAt(script: Script, kind: string, path: string[]): Json[] {
  return partsOf(script).flatMap((part) =>
    part?.kind === kind ? [valueAt(part.values, path)].filter((value) => value !== undefined) : [],
  );
}

/** A path with `{ $sameAs }` for each secret that a written journey has at the same place. */
export function referTo(
  journeys: Record<string, Script>,
  path: Script,
  isSecret: (value: Json, fact: string) => boolean,
): Script {
  return rewrite(path, (value, at, { kind, factAt }) => {
    if (typeof value === 'object' || !isSecret(value, factAt(at))) return undefined;
    for (const [name, script] of Object.entries(journeys)) {
      const nth = valuesAt(script, kind, at).indexOf(value) + 1;
      if (nth > 0) return { $sameAs: name, ...(nth > 1 && { nth }) };
    }
    return undefined;
  });
}

/** The journeys with each `{ $sameAs }` replaced by the value that it refers to. Those that fail go to `mistakes`. */
export function resolveSameAs(journeys: Record<string, Script>, mistakes: string[]): Record<string, Script> {
  const resolved = Object.entries(journeys).map(([name, script]) => [
    name,
    rewrite(script, (value, path, { kind }) => {
      if (!isObject(value) || typeof value.$sameAs !== 'string') return undefined;
      const other = Object.hasOwn(journeys, value.$sameAs) ? journeys[value.$sameAs] : undefined;
      const found = other && valuesAt(other, kind, path)[Number(value.nth ?? 1) - 1];
      if (found !== undefined && !leavesOf(found).some((leaf) => leaf.path.includes('$sameAs'))) return found;
      const cause = other
        ? `it gives no ${path.join('.')} of its own.`
        : `there is no such journey.${suggest(value.$sameAs, Object.keys(journeys))}`;
      mistakes.push(`journeys.${name}: ${path.join('.')} is to be the same as in "${value.$sameAs}", but ${cause}`);
      return null;
    }),
  ]);
  return Object.fromEntries(resolved) as Record<string, Script>;
}
