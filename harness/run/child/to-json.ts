import type { Json } from '../../model/json.js';

const MAX_DEPTH = 100;

/** Any value as JSON. Maps and sets keep their contents; functions are left out, and a cycle is cut. */
export function toJson(value: unknown, parents: object[] = []): Json | undefined {
  switch (typeof value) {
    case 'string':
    case 'boolean':
      return value;
    case 'number':
      return Number.isFinite(value) ? value : null;
    case 'bigint':
      return String(value);
    case 'object':
      break;
    default:
      return undefined;
  }
  if (value === null || parents.includes(value) || parents.length > MAX_DEPTH) return null;
  const inner = [...parents, value];
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString();
  if (value instanceof Error) return { name: value.name, message: value.message };
  if (Array.isArray(value) || value instanceof Set) return Array.from(value, (part) => toJson(part, inner) ?? null);
  const { toJSON } = value as { toJSON?: unknown };
  if (typeof toJSON === 'function') {
    const own: unknown = toJSON.call(value);
    if (own !== value) return toJson(own, inner);
  }
  const isMap = value instanceof Map || value instanceof URLSearchParams;
  const entries = (isMap ? [...value] : Object.entries(value)).map(([key, part]) => [String(key), toJson(part, inner)]);
  return Object.fromEntries(entries.filter(([, part]) => part !== undefined)) as Json;
}
