import { setOwn } from '../../json/values.js';
import type { Json, JsonObject } from '../../model/json.js';
import { LIMITS } from '../../model/limits.js';
import { pastLimit } from '../../text/messages.js';
import { Fault, raise } from './fault.js';

/** The method by which a function that stands for data gives that data. */
export const AS_JSON = Symbol('as JSON');

/** How many keys a message gives of the way to a value. */
const SHOWN_KEYS = 2;

class Overflow extends Error {
  readonly path: string[] = [];

  constructor(readonly limit: 'nesting' | 'values' | 'characters') {
    super(limit);
  }
}

const DRIZZLE_KIND = Symbol.for('drizzle:entityKind');

/** Drizzle runs for real beside a stand-in for its driver. Its tables and columns are names, and its SQL holds values. */
function briefOf(entity: object): unknown {
  const { table, name, queryChunks, value } = entity as Record<string, unknown>;
  return Reflect.get(entity, Symbol.for('drizzle:Name')) ?? (table ? name : (queryChunks ?? value));
}

/** One conversion, which counts what it makes. */
class Conversion {
  hasCycle = false;
  private readonly parents: object[] = [];
  private values = 0;
  private characters = 0;

  /** With `seen`, an object is kept only where it is first met. */
  constructor(private readonly seen?: Set<object>) {}

  of(value: unknown): Json | undefined {
    if (++this.values > LIMITS.values) throw new Overflow('values');
    switch (typeof value) {
      case 'string':
        if ((this.characters += value.length) > LIMITS.characters) throw new Overflow('characters');
        return value;
      case 'boolean':
        return value;
      case 'number':
        return Number.isFinite(value) ? value : null;
      case 'bigint':
        return String(value);
      case 'object':
        return value && this.ofObject(value);
      case 'function':
        return this.of((Reflect.get(value, AS_JSON) as (() => unknown) | undefined)?.());
      default:
        return undefined;
    }
  }

  private ofObject(value: object): Json | undefined {
    const { parents, seen } = this;
    if (seen ? seen.has(value) : parents.includes(value)) {
      this.hasCycle = true;
      return null;
    }
    if (parents.length >= LIMITS.nesting) throw new Overflow('nesting');
    seen?.add(value);
    parents.push(value);
    try {
      return this.contentsOf(value);
    } catch (error) {
      if (parents.length === 1) throw error;
      return unlessOurs(error);
    } finally {
      parents.pop();
    }
  }

  private contentsOf(value: object): Json | undefined {
    if (Array.isArray(value) || value instanceof Set) {
      const list: Json[] = [];
      for (const part of value) list.push(this.of(part) ?? null);
      return list;
    }
    if (ArrayBuffer.isView(value)) {
      // No character takes more than four bytes.
      const length = Math.min(value.byteLength, 4 * LIMITS.characters + 4);
      return this.of(Buffer.from(value.buffer, value.byteOffset, length).toString());
    }
    if (value instanceof Error) return { name: value.name, message: this.of(value.message) ?? '' };
    const brief = DRIZZLE_KIND in Object(value.constructor) ? briefOf(value) : undefined;
    if (brief !== undefined) return this.of(brief);
    const { toJSON } = value as { toJSON?: unknown };
    let fields = value;
    if (typeof toJSON === 'function') {
      const own = ownForm(value, toJSON as () => unknown);
      // The method may return a copy that has the method too. Calling it again would never end.
      if (Object(own).toJSON !== toJSON) return this.of(own);
      fields = own as object;
    }
    const json: JsonObject = {};
    if (fields instanceof Map || fields instanceof URLSearchParams) {
      for (const [key, part] of fields) this.add(json, String(key), part);
    } else {
      for (const key of Object.keys(fields)) this.add(json, key, fieldOf(fields, key));
    }
    return json;
  }

  private add(json: JsonObject, key: string, part: unknown): void {
    try {
      this.characters += key.length;
      const own = this.of(part);
      if (own === undefined) return;
      if (key === '__proto__') setOwn(json, key, own);
      else json[key] = own;
    } catch (error) {
      if (error instanceof Overflow) error.path.unshift(key);
      throw error;
    }
  }
}

/** What cannot be looked at, such as a closed client's getter or a revoked proxy, is left out. No tool asked for it. */
function unlessOurs(error: unknown): undefined {
  if (error instanceof Overflow || error instanceof Fault) throw error;
  return undefined;
}

function ownForm(value: object, toJSON: () => unknown): unknown {
  try {
    return toJSON.call(value);
  } catch (error) {
    return unlessOurs(error) ?? value;
  }
}

function fieldOf(owner: object, key: string): unknown {
  try {
    return (owner as Record<string, unknown>)[key];
  } catch (error) {
    return unlessOurs(error);
  }
}

function convert(value: unknown): Json | undefined {
  const conversion = new Conversion();
  try {
    return conversion.of(value);
  } catch (error) {
    if (!(error instanceof Overflow) || !conversion.hasCycle) throw error;
    // A few objects that all refer to one another, as a client's parts do, have more paths than can be listed.
    return new Conversion(new Set()).of(value);
  }
}

/**
 * Any value as JSON. Maps and sets keep their contents; functions are left out, and a cycle is cut. Past a limit it
 * fails the run, since a secret could lie in the part that was cut off. `what` names the value in that message.
 */
export function toJson(value: unknown, what = 'value'): Json | undefined {
  try {
    return convert(value);
  } catch (error) {
    if (!(error instanceof Overflow)) throw error;
    const place = error.path.slice(0, SHOWN_KEYS).join('.').slice(0, 80);
    const fix = 'Give the journey less data, with `backend` or `mocks`.';
    throw raise(
      new Fault('too-large', `gives a ${what} that ${pastLimit(error.limit)}${place && `, at ${place}`}. ${fix}`),
    );
  }
}

/** The same for what is only overheard, such as the arguments of a mock. Past a limit it is `null`, and the run goes on. */
export function toJsonIfSmall(value: unknown): Json {
  try {
    return convert(value) ?? null;
  } catch {
    return null;
  }
}

/** A copy of JSON, made far more cheaply than by `structuredClone`. */
export function copyOf<T>(json: T): T {
  return toJson(json) as T;
}
