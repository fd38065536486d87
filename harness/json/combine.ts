import type { Json } from '../model/json.js';
import { isEmpty, isObject, ownValue, same, unwrap } from './values.js';

type Combine = (before: Json, sent: Json) => Json;

function byKey(before: Json, sent: Json, combine: Combine): Json | undefined {
  const [old, next] = [unwrap(before), unwrap(sent)];
  if (!isObject(old) || !isObject(next)) return undefined;
  const changed = Object.entries(next).map(([key, value]) => {
    const held = ownValue(old, key);
    return [key, held === undefined ? value : combine(held, value)] as const;
  });
  return Object.fromEntries([...Object.entries(old), ...changed]);
}

/** Two values with nothing lost. Objects keep their shape, and where they differ there is a list of both. */
export const added: Combine = (before, sent) => {
  if (same(before, sent) || isEmpty(sent)) return before;
  if (isEmpty(before)) return sent;
  const held = [before].flat();
  const known = new Set(held.map((part) => JSON.stringify(part)));
  return byKey(before, sent, added) ?? [...held, ...[sent].flat().filter((part) => !known.has(JSON.stringify(part)))];
};

/** A record after an update that leaves alone what it does not send. Entries of a list are told apart by their `id`. */
export const merged: Combine = (before, sent) => {
  const idOf = (entry: Json): Json | undefined => (isObject(entry) ? entry.id : undefined);
  const isKeyed = Array.isArray(sent) && sent.length > 0 && sent.every((entry) => idOf(entry) !== undefined);
  if (!isKeyed || !Array.isArray(before)) return byKey(before, sent, merged) ?? sent;
  return [...new Map([...before, ...sent].map((entry) => [idOf(entry) ?? entry, entry])).values()];
};
