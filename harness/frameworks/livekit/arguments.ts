import { listOf } from '../../json/lists.js';
import { isObject } from '../../json/values.js';
import type { JsonObject } from '../../model/json.js';
import { jsonSchemaOf, parseArguments } from '../shared/schema.js';
import type { Tool } from './sdk.js';

/** The SDK adds this argument to a tool with `onDuplicate: 'confirm'`. It is no fact. */
const CONFIRM = 'lk_agents_confirm_duplicate';

export function schemaOf({ parameters }: Tool): JsonObject | undefined {
  const schema = jsonSchemaOf(parameters);
  if (!isObject(schema?.properties) || !(CONFIRM in schema.properties)) return schema;
  return {
    ...schema,
    properties: Object.fromEntries(Object.entries(schema.properties).filter(([name]) => name !== CONFIRM)),
    required: listOf(schema.required).filter((name) => name !== CONFIRM),
  };
}

/** The arguments as the tool gets them. A model sends `null` for a nullable field that it has no value for. */
export function argumentsFor({ parameters }: Tool, args: JsonObject): Promise<unknown> {
  const { shape = {} } = Object(parameters) as { shape?: Record<string, { safeParse?(value: unknown): JsonObject }> };
  const nulls = Object.entries(shape)
    .filter(
      ([name, field]) => !(name in args) && field.safeParse?.(null).success && !field.safeParse(undefined).success,
    )
    .map(([name]) => [name, null]);
  return parseArguments(parameters, { ...args, ...Object.fromEntries(nulls) });
}
