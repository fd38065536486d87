import { namesAnId } from '../guess/keys.js';
import { pathText, valueAt, withIndexes } from '../json/path.js';
import { isObject, unwrap } from '../json/values.js';
import type { Json, Path } from '../model/json.js';
import type { Replayer } from './replayer.js';

/**
 * A path whose index picks an entry by the id that it has there in the fullest written journey. A list of custom fields
 * often leaves out the empty ones, and the others then move up.
 */
function byId({ context }: Replayer, path: string): string {
  const [, list, index, member] = /^(.+?)\.(\d+)\.([^.[]+)$/.exec(path) ?? [];
  if (list === undefined) return path;
  const lists = context.written.map(({ trace }) => unwrap(valueAt(trace.delivery?.package, list) ?? null));
  const [fullest = []] = lists.filter((each) => Array.isArray(each)).sort((a, b) => b.length - a.length);
  const entry = fullest[Number(index)];
  const [name, id] =
    Object.entries(isObject(entry) ? entry : {}).find(
      ([key, value]) =>
        key !== member &&
        (namesAnId(key) || ['name', 'title', 'label'].includes(key)) &&
        typeof value !== 'object' &&
        !context.written.some(({ facts }) => [...facts.values()].some(({ held }) => held[0]?.value === value)),
    ) ?? [];
  return name === undefined || /[[\]]/.test(String(id)) ? path : `${list}[${name}=${id}].${member}`;
}

/** The names that a contract's path has among a package's fields. Where the desk holds several records, any may have it. */
export function scopesOf(replayer: Replayer, field: Path = ''): string[] {
  const { delivery } = replayer.base.trace;
  const path = byId(replayer, pathText(field));
  const sent = delivery?.package;
  const isInRecord = delivery?.isList && valueAt(sent, path) === undefined;
  const inRecords = (isInRecord ? (sent as Json[]) : []).flatMap((record, at) =>
    valueAt(record, path) === undefined ? [] : `${at}.${withIndexes(record, path)}`,
  );
  return inRecords.length > 0 ? inRecords : [withIndexes(sent, path)];
}
