import { valueAt } from '../json/path.js';
import { isObject } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import type { Json, JsonObject, Path } from '../model/json.js';

/** An argument that is taken from the latest result of a tool. */
export type FromResult = JsonObject & { $from: string; path?: Path };

export function isFromResult(value: unknown): value is FromResult {
  return isObject(value) && typeof value.$from === 'string';
}

export function takenFromResults(value: Json | undefined): FromResult[] {
  if (isFromResult(value)) return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(takenFromResults) : [];
}

/** Whether a path leads into a `{ $from }`, whose strings are names and not values. */
export function isInReference(root: Json, path: string[]): boolean {
  return path.some((_, at) => isFromResult(valueAt(root, path.slice(0, at))));
}

/** The first part of the name of each fact in a tool's result. */
export function resultName(tool: string): string {
  return `${tool}()`;
}

/** The tool, if a fact is part of its result, as `lookup().customer.name` is. */
export function toolReturning(fact: string): string | undefined {
  return /^([^()]+)\(\)(\.|$)/.exec(fact)?.[1];
}

/** A result holds facts only where a question or a secret names it, since the desk is not owed all that tools return. */
export function resultFacts({ questions, secrets }: Spec): string[] {
  return [
    ...Object.values(questions).flatMap(({ fact, when = {} }) => [fact, ...Object.keys(when)]),
    ...secrets,
  ].filter(toolReturning);
}
