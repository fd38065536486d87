import { mapLeaves } from '../json/values.js';
import type { Step } from '../model/contract.js';
import type { JsonObject, Scalar } from '../model/json.js';
import { argumentName, coveredBy } from '../notation/fact-name.js';
import { isInReference } from '../notation/results.js';
import { maskOf } from './redact.js';

interface Hiding {
  /** The tool whose arguments these are. Without one, they are keys of the session. */
  tool?: string;
  /** A secret's values that stay as they are. */
  keeps?(leaf: Scalar): boolean;
}

/** Replaces secrets by name, since a short one cannot be found by value. */
export function maskedByName(secrets: readonly string[], values: JsonObject, { tool, keeps }: Hiding = {}): JsonObject {
  return mapLeaves(values, (leaf, path) => {
    const isSecret = coveredBy(secrets, tool === undefined ? path.join('.') : argumentName(tool, path));
    return isSecret && !isInReference(values, path) && !keeps?.(leaf) ? maskOf(leaf) : leaf;
  }) as JsonObject;
}

export function stepMaskedByName(secrets: readonly string[], step: Step, keeps?: Hiding['keeps']): Step {
  if ('set' in step) return { set: maskedByName(secrets, step.set, { keeps }) };
  if (!('tool' in step) || !step.args) return step;
  return { ...step, args: maskedByName(secrets, step.args, { tool: step.tool, keeps }) };
}
