// What a tool's schema says of the argument that gave a fact.
import { listOf } from '../json/lists.js';
import { isObject, ownValue } from '../json/values.js';
import type { Json, JsonObject } from '../model/json.js';
import type { ToolInfo } from '../model/run.js';
import type { Subject } from './alter.js';
import type { Replayer } from './replayer.js';

function optionsOf(schema: Json | undefined): JsonObject[] {
  return isObject(schema) ? [schema, ...listOf(schema.anyOf ?? schema.oneOf ?? undefined).flatMap(optionsOf)] : [];
}

/** Each schema that an argument may have to fit. */
export function schemasAt(tools: ToolInfo[], tool: string | undefined, path: readonly string[]): JsonObject[] {
  return path.reduce(
    (owners, part) => owners.flatMap(({ properties, items }) => optionsOf(items ?? ownValue(Object(properties), part))),
    optionsOf(tools.find(({ name }) => name === tool)?.schema),
  );
}

/** Whether the model cannot leave an argument out. A strict schema requires an optional one too, and lets it be null. */
export function isRequired({ context: { tools } }: Replayer, { fact: { tool, path } }: Subject): boolean {
  return path.every((part, at) => {
    const [owners, own] = [at, at + 1].map((length) => schemasAt(tools, tool, path.slice(0, length)));
    const isListed = owners!.some(({ required, items }) => items ?? listOf(required).includes(part));
    return isListed && !own!.some(({ type, nullable }) => nullable === true || listOf(type).includes('null'));
  });
}

/** The argument that a value came from, if it is one or is a copy of one. */
export function argumentGiving(replayer: Replayer, subject: Subject): Subject | undefined {
  const { fact, version } = subject;
  return fact.tool
    ? subject
    : replayer.arguments.find(
        (given) => given.version.value === version.value && given.version.steps.includes(version.steps[0]!),
      );
}
