import type { Json } from '../../../model/json.js';
import { holds, parseCondition } from '../project/condition.js';
import type { Project, Variant } from '../project/types.js';

export type Read = (key: string) => Json | undefined;

const PLACEHOLDER = /\{\s*([A-Za-z_][\w.-]*)\s*\}/g;

/** The first variant whose condition is true, or else the first that has none. */
export function variantFor(variants: Variant[], read: Read): Variant | undefined {
  const isTrue = ({ condition }: Variant): boolean => {
    const parsed = condition && parseCondition(condition.text);
    return parsed !== undefined && holds(parsed, read);
  };
  return variants.find(isTrue) ?? variants.find(({ condition }) => !condition);
}

/** A response as the customer gets it. A placeholder whose field is not set stays as it is written. */
export function sayingOf(
  { responses }: Project,
  name: string | undefined,
  read: Read,
): { text: string; isRephrased: boolean } | undefined {
  const variant = variantFor(responses.findLast((response) => response.name === name)?.variants ?? [], read);
  if (!variant) return undefined;
  const text = variant.text.replace(PLACEHOLDER, (written, key: string) => {
    const value = read(key) ?? written;
    return typeof value === 'object' ? JSON.stringify(value) : String(value);
  });
  return { text, isRephrased: variant.isRephrased };
}
