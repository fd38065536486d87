// How an API refuses in the body of a reply whose status is good.
import { isEmpty, isObject, unwrap } from '../json/values.js';
import type { Effect } from '../model/effect.js';
import type { Json } from '../model/json.js';
import { statementOf } from '../notation/effects.js';

const FLAGS = ['ok', 'success'];
const CAUSE = 'service_unavailable';

export function bodyRefuses(body: Json | undefined): boolean {
  const open = unwrap(body ?? null);
  if (!isObject(open)) return false;
  return (
    FLAGS.some((flag) => open[flag] === false) || [open.error, open.errors].some((error) => error && !isEmpty(error))
  );
}

/** The body with which the same API would refuse, if its good reply shows that it has such a way. */
export function refusingBody(effect: Effect): Json | undefined {
  const { json, status = 200 } = effect.reply ?? {};
  if (status !== 200 || !isObject(json)) return undefined;
  const flag = FLAGS.find((name) => json[name] === true);
  if (flag) return { [flag]: false, error: CAUSE };
  if (effect.kind === 'request' && statementOf(effect)) return { data: null, errors: [{ message: CAUSE }] };
  return json.error === null ? { data: null, error: { message: CAUSE } } : undefined;
}
