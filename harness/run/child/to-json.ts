import type { Json, JsonObject } from '../../model/json.js';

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
  parents.push(value);
  const json = objectToJson(value, parents);
  parents.pop();
  return json;
}

function objectToJson(value: object, parents: object[]): Json | undefined {
  if (Array.isArray(value) || value instanceof Set) return [...value].map((part) => toJson(part, parents) ?? null);
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString();
  if (value instanceof Error) return { name: value.name, message: value.message };
  const { toJSON } = value as { toJSON?: unknown };
  if (typeof toJSON === 'function') {
    const own: unknown = toJSON.call(value);
    if (own !== value) return toJson(own, parents);
  }
  const json: JsonObject = {};
  const isMap = value instanceof Map || value instanceof URLSearchParams;
  for (const [key, part] of isMap ? value : Object.entries(value)) {
    const own = toJson(part, parents);
    if (own === undefined) continue;
    if (key === '__proto__') Object.defineProperty(json, key, { value: own, enumerable: true, writable: true });
    else json[String(key)] = own;
  }
  return json;
}

/** A copy of JSON, made far more cheaply than by `structuredClone`. */
export function copyOf<T>(json: T): T {
  return toJson(json) as T;
}
