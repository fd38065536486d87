import { isWrite } from '../../guess/effect.js';
import { bodyRefuses, refusingBody } from '../../guess/refusal.js';
import type { Json } from '../../model/json.js';
import type { Ledger } from './ledger.js';
import { toJsonIfSmall } from './to-json.js';

/**
 * Puts a call in the ledger, makes it, and notes how it ended. In an outage it still runs, since only its result tells
 * whether the failure is to be thrown or to be a rejection.
 */
export function recordCall(ledger: Ledger, target: string, args: Json[], proceed: () => unknown): unknown {
  const effect = ledger.add({ kind: 'call', target, entry: target, payload: args });
  const index = ledger.effects.lastIndexOf(effect);
  const failing = ledger.failing(effect);
  const leave = (): void => void ledger.open.delete(index);
  const refuse = (error: unknown): never => {
    leave();
    effect.refused = true;
    throw error;
  };
  const finish = (result: unknown): unknown => {
    leave();
    if (failing === 'throw') refuse(new Error('Service unavailable'));
    effect.reply = { json: toJsonIfSmall(result) };
    const given = failing === 'body' ? (effect.reply.json = refusingBody(effect)) : result;
    // A function that swallows the refusal of its own request has delivered nothing.
    const last = ledger.effects.findLast(
      (inner) => inner.within === index && inner.kind === 'request' && isWrite(inner),
    );
    if (last?.refused || bodyRefuses(effect.reply.json)) effect.refused = true;
    return given;
  };
  if (index >= 0) ledger.open.add(index);
  let result: unknown;
  try {
    result = proceed();
  } catch (error) {
    return refuse(error);
  }
  return result instanceof Promise ? result.then(finish, refuse) : finish(result);
}

/** Puts a statement that writes to a SQLite table in the ledger. It throws in an outage. */
export function recordRow(ledger: Ledger, table: string, sql: string, values: unknown[]): void {
  const target = `sqlite#${table}`;
  const effect = ledger.add({ kind: 'row', target, entry: target, payload: { sql, values: toJsonIfSmall(values) } });
  if (!ledger.failing(effect)) return;
  effect.refused = true;
  throw new Error('database is locked');
}
