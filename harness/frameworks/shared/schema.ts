import { isObject } from '../../json/values.js';
import type { JsonObject } from '../../model/json.js';

/** A Standard Schema, or one of zod's from before 3.24, which has no `~standard`. */
interface Schema {
  /** Only zod has this. */
  safeParseAsync?(value: unknown): Promise<{ data?: unknown; error?: Pick<Validated, 'issues'> }>;
  '~standard'?: {
    validate(value: unknown): Validated | Promise<Validated>;
    jsonSchema?: { input(options: object): JsonObject };
  };
}

interface Validated {
  value?: unknown;
  issues?: { message: string; path?: (PropertyKey | { key: PropertyKey })[] }[];
}

/** The insides of a zod schema that cannot describe itself: `_def` in version 3, `def` in version 4. */
interface ZodDefinition {
  typeName?: string;
  type?: unknown;
  shape?: Record<string, unknown> | (() => Record<string, unknown>);
  innerType?: unknown;
  schema?: unknown;
  in?: unknown;
  element?: unknown;
  values?: Record<string, string>;
  entries?: Record<string, string>;
}

function isSchema(value: unknown): value is Schema {
  const has = (key: string): boolean => key in Object(value);
  return has('~standard') || (has('_def') && has('safeParseAsync'));
}

function fromZod(schema: unknown, depth = 0): JsonObject {
  const { _def, def = _def } = schema as { _def?: ZodDefinition; def?: ZodDefinition };
  if (!def || depth > 8) return {};
  const type = String(def.typeName ?? def.type)
    .replace(/^Zod/, '')
    .toLowerCase();
  const inner = def.innerType ?? def.schema ?? def.in;
  if (inner) return fromZod(inner, depth + 1);
  if (type.endsWith('enum')) return { enum: Object.values(def.entries ?? def.values ?? {}) };
  if (type === 'array') return { type, items: fromZod(def.element ?? def.type, depth + 1) };
  if (type !== 'object') return ['string', 'number', 'boolean'].includes(type) ? { type } : {};
  const shape = Object.entries((typeof def.shape === 'function' ? def.shape() : def.shape) ?? {});
  const isRequired = (field: unknown): boolean =>
    !(field as { safeParse(value: unknown): { success: boolean } }).safeParse(undefined).success;
  return {
    type,
    properties: Object.fromEntries(shape.map(([name, field]) => [name, fromZod(field, depth + 1)])),
    required: shape.filter(([, field]) => isRequired(field)).map(([name]) => name),
  };
}

/** A tool's parameters as JSON Schema. */
export function jsonSchemaOf(parameters: unknown): JsonObject | undefined {
  if (!isSchema(parameters)) return isObject(parameters) && isObject(parameters.properties) ? parameters : undefined;
  try {
    return parameters['~standard']?.jsonSchema?.input({ target: 'draft-07' }) ?? fromZod(parameters);
  } catch {
    // Some types, such as dates, have no JSON Schema.
    return fromZod(parameters);
  }
}

/** zod compiles a parser before it checks synchronously, which never repays itself on a schema that lasts for one run. */
async function validate(schema: Schema, args: unknown): Promise<Validated> {
  if (!schema.safeParseAsync) return schema['~standard']!.validate(args);
  const { data, error } = await schema.safeParseAsync(args);
  return { value: data, issues: error?.issues };
}

/** The arguments as the tool would get them. Throws if its schema refuses them. */
export async function parseArguments(parameters: unknown, args: unknown): Promise<unknown> {
  if (!isSchema(parameters)) return args;
  const { value, issues } = await validate(parameters, args);
  if (!issues) return value;
  const lines = issues.map(({ message, path = [] }) => {
    const name = path.map((part) => String(typeof part === 'object' ? part.key : part)).join('.');
    return name ? `${name}: ${message}` : message;
  });
  throw new Error(`its schema refuses the arguments (${lines.join('; ')})`);
}
