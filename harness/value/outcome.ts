import type { Json, Scalar } from '../model/json.js';
import { isObject, leavesOf, unwrap } from './json.js';

export const FAILURE =
  /\b(error|fail(ed|ure)?|unable|cannot|can['’]t|could ?n[o'’]t|refused|rejected|denied|unavailable|not[ _](verified|sent|transferred))\b/i;
const WAITING =
  /\b(pending|queued|processing|in progress|unacknowledged|(under|in) review|awaiting(?! confirmation))\b/i;

/** The fields that say how a call went. Deeper ones are data. */
function outcomeFields(result: Json | undefined): [string, Scalar][] {
  const open = unwrap(result ?? null);
  const entries = isObject(open) ? Object.entries(open) : Array.isArray(open) ? [] : [['', open] as const];
  return entries.flatMap(([field, value]): [string, Scalar][] => {
    if (/^(errors?|failure)$/i.test(field)) return leavesOf(unwrap(value)).map((leaf) => [field, leaf.value]);
    return value === null || typeof unwrap(value) === 'object' ? [] : [[field, value as Scalar]];
  });
}

const spaced = (value: Scalar): string => String(value).replaceAll('_', ' ');

/** Whether a tool's result says in the usual ways that it did not succeed. */
export function readsAsFailure(result: Json | undefined): boolean {
  return outcomeFields(result).some(([field, value]) => {
    if (/^(errors?|failure)$/i.test(field)) return Boolean(value);
    if (/^(ok|success(ful)?|transferred|delivered|sent)$/i.test(field)) return value === false;
    return /^(|status|outcome|result|message)$/i.test(field) && FAILURE.test(spaced(value));
  });
}

/** Whether its status says that the action is accepted and not yet done. */
export function readsAsPending(result: Json | undefined): boolean {
  return outcomeFields(result).some(([field, value]) =>
    /^pending$/i.test(field)
      ? value === true
      : /^(status|state|outcome|result)$/i.test(field) && WAITING.test(spaced(value)),
  );
}

/** Whether its flags or its status refuse the action. Free text does not count, as a success may speak of a failed payment. */
export function readsAsRefused(result: Json | undefined): boolean {
  const stated = outcomeFields(result).filter(([field]) => field !== '' && field !== 'message');
  const isDeclined = ([field, value]: [string, Scalar]): boolean =>
    /^(status|outcome)$/i.test(field) && /^(declined|invalid)/i.test(spaced(value));
  return stated.some(isDeclined) || readsAsFailure(Object.fromEntries(stated));
}
