// What the readers of voice platforms share.
import { mayBeTransfer } from '../../../guess/transfer.js';
import { isObject } from '../../../json/values.js';
import type { Json } from '../../../model/json.js';
import type { LogEntry } from '../../../model/log.js';

export const UNFINISHED = 'is a call that had not ended when it was saved';

/** The call's variables, so that a secret among them is kept out of reports. */
export function withVariables(entries: LogEntry[], ...variables: (Json | undefined)[]): LogEntry[] {
  for (const value of variables) if (isObject(value)) entries.push({ kind: 'memory', key: 'state', value });
  return entries;
}

/** A platform's own transfer tool returns little or nothing. How it went is in the reason why the call ended. */
export function withTransfer(entries: LogEntry[], outcome: 'transferred' | 'failed' | undefined): LogEntry[] {
  const at = entries.findLastIndex(
    (entry) => entry.kind === 'call' && (mayBeTransfer(entry.tool) || /forward/i.test(entry.tool)),
  );
  const call = entries[at];
  if (!outcome || call?.kind !== 'call') return entries;
  const isError = outcome === 'failed' || undefined;
  const result = entries.find((entry, place) => place > at && entry.kind === 'result' && entry.id === call.id);
  if (result?.kind === 'result') result.isError ??= isError;
  else entries.splice(at + 1, 0, { ...call, kind: 'result', result: { status: outcome }, isError });
  return entries;
}
