import type { Namespace } from '../../model/framework.js';

type Builder = (...args: unknown[]) => unknown;

const FACTORIES =
  'object strictObject looseObject array record tuple union enum literal string number int boolean email uuid url';
const METHODS =
  'optional nullable nullish describe default min max length int positive nonnegative regex email trim strict';

/**
 * Gives each run the zod 4 schemas that an earlier one built from the same plain arguments. A schema never changes, so
 * no state passes between runs, and building them again is nearly half of what a run costs. One that is given a
 * function, or anything else that could hold state, is built afresh.
 */
export class Schemas {
  private readonly built = new Map<string, unknown>();
  private readonly ids = new WeakMap<object, number>();
  private readonly calls = new Map<string, number>();

  /** Starts a run. */
  reset(): void {
    this.calls.clear();
  }

  watch(specifier: string, zod: Namespace): Namespace {
    if (!/^zod(\/v4)?$/.test(specifier) || !zod.core) return zod;
    const factories = this.remembering(zod, FACTORIES, 'z');
    const z = { ...(zod.z as Namespace), ...factories };
    return { ...zod, ...factories, z, default: z };
  }

  private remembering(owner: Namespace, names: string, label: string): Record<string, Builder> {
    const entries = names
      .split(' ')
      .filter((name) => name in owner)
      .map((name) => {
        const build = owner[name] as Builder;
        return [name, (...args: unknown[]) => this.obtain(`${label}.${name}`, args, () => build.apply(owner, args))];
      });
    return Object.fromEntries(entries) as Record<string, Builder>;
  }

  private obtain(name: string, args: unknown[], build: () => unknown): unknown {
    const described = this.describe(args);
    if (described === undefined) return build();
    // Two equal calls in one run still give two schemas, as they would without this.
    const nth = this.calls.get(name + described) ?? 0;
    this.calls.set(name + described, nth + 1);
    const key = `${name}${described}${nth}`;
    if (this.built.has(key)) return this.built.get(key);
    const schema = build() as Namespace & { def: Namespace };
    if (name.endsWith('.default') && !hasSafeDefault(schema.def)) return schema;
    this.ids.set(schema, this.built.size);
    for (const [method, value] of Object.entries(this.remembering(schema, METHODS, `#${this.built.size}`))) {
      Object.defineProperty(schema, method, { value, writable: true, configurable: true });
    }
    this.built.set(key, schema);
    return schema;
  }

  /** A text that only equal arguments have, or `undefined` if they are not plain. */
  private describe(value: unknown, depth = 0): string | undefined {
    if (typeof value === 'string') return JSON.stringify(value);
    if (typeof value === 'number' || typeof value === 'boolean' || value === null || value === undefined)
      return String(value);
    if (typeof value !== 'object' || depth > 3) return undefined;
    if (this.ids.has(value)) return `#${this.ids.get(value)}`;
    if (value instanceof RegExp) return String(value);
    const isList = Array.isArray(value);
    if (!isList && Object.getPrototypeOf(value) !== Object.prototype) return undefined;
    let text = isList ? '[' : '{';
    for (const key of Object.keys(value)) {
      const property = Object.getOwnPropertyDescriptor(value, key)!;
      const part = property.get ? undefined : this.describe(property.value, depth + 1);
      if (part === undefined) return undefined;
      text += `${JSON.stringify(key)}:${part},`;
    }
    return `${text}}`;
  }
}

/** A tool may push to a default list, so it must get its own, and one with nothing shared inside. */
function hasSafeDefault(def: Namespace): boolean {
  const [first, second] = [def.defaultValue, def.defaultValue];
  return Object(first) !== first || (first !== second && Object.keys(first as object).length === 0);
}
