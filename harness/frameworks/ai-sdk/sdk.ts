import type { JsonObject } from '../../model/json.js';
import { messageOf } from '../../text/messages.js';
import { jsonSchemaOf, parseArguments } from '../shared/schema.js';

type Callback = (...args: unknown[]) => unknown;

export interface Tool {
  type?: string;
  inputSchema?: unknown;
  /** The name of `inputSchema` before version 5. */
  parameters?: unknown;
  contextSchema?: unknown;
  execute?: Callback;
  needsApproval?: boolean | Callback;
  onInputAvailable?: Callback;
  toModelOutput?: Callback;
  experimental_toToolResultContent?: Callback;
}

export interface Output {
  type: string;
  value?: unknown;
  /** Why a call was denied. */
  reason?: unknown;
}

export interface Part {
  type: string;
  text?: string;
  toolCallId?: string;
  toolName?: string;
  input?: unknown;
  output?: Output;
}

export interface ToolCall extends Part {
  type: 'tool-call';
  toolCallId: string;
  toolName: string;
}

export interface ModelMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string | Part[];
}

type Prepare = (given: object) => Settings | undefined | Promise<Settings | undefined>;

/** The options of a `generateText` or `streamText` call, which an agent's settings also are. */
export interface Settings {
  id?: string;
  tools?: Record<string, Tool | undefined>;
  activeTools?: string[];
  experimental_activeTools?: string[];
  experimental_context?: unknown;
  toolsContext?: Record<string, unknown>;
  runtimeContext?: unknown;
  messages?: ModelMessage[];
  toolApproval?: Callback | Record<string, unknown>;
  prepareStep?: Prepare;
  experimental_prepareStep?: Prepare;
  prepareCall?: Prepare;
  [option: string]: unknown;
}

export interface Agent {
  settings: Settings;
  prepareCall?(call: object): Promise<Settings>;
}

/** What `jsonSchema()` and `zodSchema()` return. */
interface Schema {
  jsonSchema?: JsonObject | Promise<JsonObject>;
  validate?(value: unknown): Promise<{ success: boolean; value?: unknown; error?: unknown }>;
}

export const isAgent = (value: object): value is Agent => 'settings' in value && 'generate' in value;

export const isTool = (value: object): value is Tool =>
  'inputSchema' in value || ('parameters' in value && typeof (value as Tool).execute === 'function');

/** The provider runs such a tool, out of reach. Its stand-in makes one a function. */
export const isHosted = (tool: Tool): boolean =>
  typeof tool === 'function' || (String(tool.type).startsWith('provider') && !tool.execute);

export function textOf(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}

function resolved(schema: unknown): Schema {
  return Object(typeof schema === 'function' && !('~standard' in schema) ? schema() : schema) as Schema;
}

/** `LiveTool.schema` cannot wait, and a JSON Schema may be a promise. */
export async function describing(tool: Tool): Promise<() => JsonObject | undefined> {
  const schema = resolved(tool.inputSchema ?? tool.parameters);
  const described = '~standard' in schema ? schema : ((await schema.jsonSchema) ?? schema);
  return () => jsonSchemaOf(described);
}

export async function parse(given: unknown, value: unknown): Promise<unknown> {
  const schema = resolved(given);
  if ('~standard' in schema || !schema.validate) return parseArguments(schema, value);
  const result = await schema.validate(value);
  if (result.success) return result.value;
  throw new Error(`its schema refuses the arguments (${messageOf(result.error).replace(/\s+/g, ' ')})`);
}

/** A tool's result. A generator's is its last value, and the earlier ones are streamed to the customer. */
export async function finalValue(output: unknown, stream: (value: unknown) => void): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(output))) return output;
  const values: unknown[] = [];
  for await (const value of output as AsyncIterable<unknown>) if (values.push(value) > 1) stream(values.shift());
  return values[0];
}
