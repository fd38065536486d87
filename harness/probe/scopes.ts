import { pathText, valueAt, withIndexes } from '../json/path.js';
import type { Json, Path } from '../model/json.js';
import type { Outcome } from './outcome.js';

/** The names that a contract's path has among a package's fields. Where the desk holds several records, any may have it. */
export function scopesOf({ trace: { delivery } }: Outcome, field: Path = ''): string[] {
  const path = pathText(field);
  const sent = delivery?.package;
  const isInRecord = delivery?.isList && valueAt(sent, path) === undefined;
  const inRecords = (isInRecord ? (sent as Json[]) : []).flatMap((record, at) =>
    valueAt(record, path) === undefined ? [] : `${at}.${withIndexes(record, path)}`,
  );
  return inRecords.length > 0 ? inRecords : [withIndexes(sent, path)];
}
