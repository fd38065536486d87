import { isObject, leavesOf } from '../json/values.js';
import type { Effect } from '../model/effect.js';
import type { Json } from '../model/json.js';
import type { Trace } from '../model/run.js';

/** Starts the target of a row that was added to a variable. */
export const IN_MEMORY = 'memory#';

/** Starts the name of what stands in for the reply of a host that has no stub. */
export const REPLY_OF = 'reply of ';

export const hasNoStub = ({ reply }: Effect): boolean => String(reply?.json).startsWith(`[${REPLY_OF}`);

const ID = /^(?!v\d+(\.\d+)?$|\d{4}-\d\d(-\d\d)?$).*\d/;

/** The effects of one kind, in one step or in all. */
export function effectsOf({ ledger }: Pick<Trace, 'ledger'>, kind: Effect['kind'], step?: number): Effect[] {
  return ledger.filter((effect) => effect.kind === kind && (step === undefined || effect.step === step));
}

/** What code said to the customer. */
export function spokenIn(trace: Pick<Trace, 'ledger'>, step?: number): string[] {
  return effectsOf(trace, 'speech', step).map(({ payload }) => payload as string);
}

export function isAtOutlet({ desk }: Effect): boolean {
  return desk === 'outlet' || desk === 'optional';
}

export function methodOf({ kind, target }: Effect): string | undefined {
  return kind === 'request' ? target.slice(0, target.indexOf(' ')) : undefined;
}

/** Whether the effect at an index is a call that passes its work on in a request, by which it is then judged. */
export function sendsARequest(ledger: Effect[], index: number): boolean {
  return ledger.some((inner) => inner.within === index && (methodOf(inner) ?? 'GET') !== 'GET');
}

export function urlOf({ target }: Effect): string {
  return target.slice(target.indexOf(' ') + 1);
}

/** A request's URL without its query or a format's ending, which is the record or collection that it is about. */
export function resourceOf(effect: Effect): string {
  return urlOf(effect).replace(/(\.json|\/)?(\?.*)?$/, '');
}

/** The host of a request, the module of a call, the database of a row, or the file. */
export function storeOf(effect: Effect): string {
  if (effect.kind === 'request') return /^\w+:\/\/[^/?]*/.exec(urlOf(effect))?.[0] ?? '';
  return effect.kind === 'file' ? effect.target : effect.target.slice(0, effect.target.lastIndexOf('#'));
}

/** The segments of a request's path that are ids. An API's version is none. */
export function idsInPath(effect: Effect): string[] {
  const path = effect.kind === 'request' ? resourceOf(effect).slice(storeOf(effect).length) : '';
  return path.split('/').filter((segment) => ID.test(segment));
}

/** Whether two requests are about one record, as `/conversations/42/messages` and `/conversations/42/status` are. */
export function isSameRecord(a: Effect, b: Effect): boolean {
  const recordOf = (effect: Effect): string | undefined => {
    const [id, resource] = [idsInPath(effect).at(-1), resourceOf(effect)];
    return id && resource.slice(0, resource.lastIndexOf(`/${id}`) + id.length + 1);
  };
  return recordOf(a) !== undefined && recordOf(a) === recordOf(b);
}

/** A call's only argument, the whole of a row, or the payload as it is. */
export function contentOf({ kind, payload, row }: Effect): Json {
  if (row) return row.whole;
  return kind === 'call' && Array.isArray(payload) && payload.length === 1 ? payload[0]! : payload;
}

/** The text of a GraphQL request, or of the SQL that a call or a row runs. */
export function statementOf({ kind, payload, row }: Pick<Effect, 'kind' | 'payload' | 'row'>): string {
  if (row) return '';
  const first = kind === 'call' && Array.isArray(payload) ? payload.flat()[0] : payload;
  const text = isObject(first) ? (first.query ?? first.sql ?? (kind === 'call' ? first.text : '')) : first;
  const isStatement =
    /^\s*((query|mutation)\b[^{]*\{|\{\s*\w|select\s.*\bfrom\b|(insert|replace)\s.*\binto\b|update\s.*\bset\b|(create|alter) (table|(unique )?index)\b|pragma \w+ ?[=(])/is;
  return typeof text === 'string' && isStatement.test(text) ? text : '';
}

export const statementWrites = (statement: string): boolean =>
  /^\s*(mutation|insert|replace|update)\b/i.test(statement);

/** Whether the reply to an effect holds this value, as it holds the id of a record that was made. */
export function wasReplied({ reply }: Effect, value: string): boolean {
  return leavesOf(reply?.json ?? reply?.text).some((leaf) => String(leaf.value) === value);
}

/** An effect's target as a report or a fixture gives it. A query may hold a key, so it is left out. */
export function targetName({ kind, target }: Effect): string {
  if (kind === 'request') return target.replace(/\?.*/, '');
  return kind === 'row' ? target.slice(target.lastIndexOf('#') + 1) : target.replace(/^\.\//, '');
}

/** The table of a row, or the one that a stand-in for a database's client was told to write to. */
export function tableOf(effect: Effect): string | undefined {
  if (effect.kind === 'row') return effect.entry === undefined ? undefined : targetName(effect);
  const named = /(?:insert|update|from|model|collection)\((\w+)\)|[Pp]risma\w*[#.](\w+)\.(?:create|update|upsert)$/;
  return effect.standIn?.writes ? named.exec(effect.target)?.slice(1).find(Boolean) : undefined;
}

/** Whether it goes to a database's table, or to a stand-in that may be for one. */
export const mayBeOfATable = ({ row, standIn }: Effect): boolean => Boolean(row ?? standIn);

/** Whether it surely adds a record to a database. */
export const addsARow = ({ row, standIn }: Effect): boolean => row?.action === 'insert' || standIn?.isStored === true;
