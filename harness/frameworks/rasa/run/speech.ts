import type { JsonObject } from '../../../model/json.js';
import { holds, parseCondition, type Read } from '../project/condition.js';
import type { Project, Variant } from '../project/types.js';

const PLACEHOLDER = /\{\s*([A-Za-z_][\w.-]*)\s*\}/g;

/** The first variant whose condition is true, or else the first that has none. */
export function variantFor(variants: Variant[], read: Read, settings?: JsonObject): Variant | undefined {
  const isTrue = ({ condition }: Variant): boolean =>
    condition !== undefined && holds(parseCondition(condition.text, settings), read) === true;
  return variants.find(isTrue) ?? variants.find(({ condition }) => !condition);
}

/** A response as the customer gets it. A placeholder whose field is not set stays as it is written. */
export function sayingOf(
  { responses, settings }: Project,
  name: string | undefined,
  read: Read,
): { text: string; isRephrased: boolean } | undefined {
  const variant = variantFor(responses.findLast((response) => response.name === name)?.variants ?? [], read, settings);
  if (!variant) return undefined;
  const text = variant.text.replace(PLACEHOLDER, (written, key: string) => {
    const value = read(key) ?? written;
    return typeof value === 'object' ? JSON.stringify(value) : String(value);
  });
  return { text, isRephrased: variant.isRephrased };
}
