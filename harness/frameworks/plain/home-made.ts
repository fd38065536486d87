import { isObject } from '../../json/values.js';
import type { Host } from '../../model/framework.js';
import type { Json, JsonObject } from '../../model/json.js';

/** A tool as the model is told of it. */
export interface Listed {
  name: string;
  parameters?: unknown;
  requires?: readonly string[];
}

export type Handler = (...args: unknown[]) => unknown;

/** The arguments of a dispatcher or handler: `agent.signature` with each placeholder filled in. */
export function fillSignature(signature: readonly Json[], name: string, args: unknown, { context }: Host): unknown[] {
  const values = { name, args, json: JSON.stringify(args), context, state: context.state, send: context.send };
  const fill = (part: Json): unknown => {
    if (Array.isArray(part)) return part.map(fill);
    if (isObject(part)) return Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, fill(inner)]));
    if (typeof part !== 'string' || !/^\$[a-z]/i.test(part)) return part;
    return part
      .slice(1)
      .split('.')
      .reduce<unknown>((owner, key) => Object(owner)[key], values);
  };
  return signature.map(fill);
}

/** The parameters, under the name that OpenAI, Anthropic, Gemini, Bedrock or MCP gives them. */
export function parametersOf(tool: object): unknown {
  const { parameters, inputSchema, input_schema, schema } = tool as Record<string, JsonObject | undefined>;
  return parameters ?? input_schema ?? inputSchema?.json ?? inputSchema ?? schema;
}

/** The part of an entry that has the tool's name and parameters, as `definition` does in `{ definition, handler }`. */
export function declarationOf(entry: object): Partial<Listed> {
  const inner = ['function', 'toolSpec', 'definition', 'spec', 'declaration'].map((key) => Reflect.get(entry, key));
  const found = inner.find(isObject);
  return found ? declarationOf(found) : entry;
}

/** The tools in a list or map that is meant for a model. */
export function listedIn(list: unknown): Listed[] {
  const entries = Array.isArray(list) || list instanceof Map ? [...list.entries()] : Object.entries(Object(list));
  return entries.flatMap(([key, entry]): Listed[] => {
    if (typeof entry === 'string') return typeof key === 'number' ? [{ name: entry }] : [];
    if (Object(entry) !== entry) return [];
    if (Array.isArray(entry)) return listedIn(entry);
    if (entry.functionDeclarations) return listedIn(entry.functionDeclarations);
    const tool = declarationOf(entry);
    const name = (typeof entry === 'function' ? undefined : tool.name) ?? key;
    return typeof name === 'string' ? [{ name, parameters: parametersOf(tool), requires: tool.requires }] : [];
  });
}
