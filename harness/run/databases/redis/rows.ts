// A key's value as rows. A text or a hash is one row, and each entry of a list, a set or a stream is one.
import type { RedisDatabase } from 'js-redis-server/core';
import { isObject, same, unwrap } from '../../../json/values.js';
import type { Json, JsonObject } from '../../../model/json.js';
import type { Change } from '../shared/kind.js';

export type Value = ReturnType<RedisDatabase['get']>;

/** The column that holds the key. */
export const KEY = '_key';

/** The keys of one table differ only in their ids. */
export const tableOf = (key: string): string =>
  key.replace(/[^:/]*[\d@[][^:/]*/g, (part) => (/^v\d$/.test(part) ? part : '*'));

function rowOf(bytes: Buffer): JsonObject {
  const value = unwrap(bytes.toString());
  return isObject(value) ? value : { value };
}

export function rowsOf(value: Value): JsonObject[] {
  switch (value?.type) {
    case undefined:
      return [];
    case 'string':
      return [rowOf(value.value)];
    case 'hash':
      return [Object.fromEntries([...value.fields.values()].map((each) => [String(each.field), String(each.value)]))];
    case 'list':
      return value.values.map(rowOf);
    case 'set':
      return [...value.members.values()].map(rowOf);
    case 'zset':
      return [...value.members.values()].map(({ member }) => rowOf(member));
    case 'stream':
      return value.entries.map(({ fields }) =>
        Object.fromEntries(
          fields.flatMap((name, at) => (at % 2 === 0 ? [[String(name), String(fields[at + 1])]] : [])),
        ),
      );
  }
}

export function changeOf(key: string, isWhole: boolean, before?: JsonObject, after?: JsonObject): Change {
  const keyed = (row: JsonObject | undefined): JsonObject | undefined => row && { [KEY]: key, ...row };
  return {
    table: tableOf(key),
    before: keyed(before),
    after: keyed(after),
    keyColumns: isWhole ? [KEY] : [],
    linkColumns: [],
  };
}

export function changesBetween(key: string, before: Value, after: Value): Change[] {
  const [old, now] = [rowsOf(before), rowsOf(after)];
  if (/^(string|hash)$/.test((after ?? before)?.type ?? '')) return [changeOf(key, true, old[0], now[0])];
  const added = now.filter((row) => {
    const at = old.findIndex((other) => same(other, row));
    if (at >= 0) old.splice(at, 1);
    return at < 0;
  });
  return [...added.map((row) => changeOf(key, false, undefined, row)), ...old.map((row) => changeOf(key, false, row))];
}

export const bytesOf = (value: Json): Buffer => Buffer.from(typeof value === 'string' ? value : JSON.stringify(value));
