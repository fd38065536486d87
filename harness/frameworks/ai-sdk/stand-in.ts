import { listOf } from '../../json/lists.js';
import type { Json, JsonObject } from '../../model/json.js';

const REPLY = 'Hello.';

/** With the names of version 4 too. */
export const NO_USAGE = { inputTokens: 0, outputTokens: 0, totalTokens: 0, promptTokens: 0, completionTokens: 0 };

const END = { finishReason: 'stop', usage: NO_USAGE };

interface Format {
  type: string;
  schema?: JsonObject;
}

interface Request {
  responseFormat?: Format;
  /** Where version 4 asks for an object. */
  mode?: Format;
}

/** The least that a schema allows, so that an entry function which asks for an object can go on. */
export function sampleOf(schema: JsonObject = {}): Json {
  const [option] = listOf((schema.anyOf ?? schema.oneOf) as JsonObject[] | undefined);
  if (option) return sampleOf(option);
  const [allowed] = listOf(schema.enum ?? schema.const);
  if (allowed !== undefined) return allowed;
  const [type] = listOf(schema.type);
  if (type === 'array')
    return Array.from({ length: Number(schema.minItems ?? 0) }, () => sampleOf(schema.items as never));
  if (type === 'number' || type === 'integer') return Math.max(Number(schema.minimum ?? 0), 0);
  if (type === 'string') return REPLY;
  if (type === 'boolean') return false;
  if (type === 'null') return null;
  const fields = (schema.properties ?? {}) as Record<string, JsonObject>;
  return Object.fromEntries(listOf(schema.required as string[]).map((name) => [name, sampleOf(fields[name])]));
}

function replyTo({ responseFormat, mode }: Request): string {
  const format = [responseFormat, mode].find((asked) => asked?.type.endsWith('json'));
  return format ? JSON.stringify(sampleOf(format.schema)) : REPLY;
}

export function streamOf(parts: unknown[]): ReadableStream {
  return new ReadableStream({
    start(controller) {
      for (const part of parts) controller.enqueue(part);
      controller.close();
    },
  });
}

/** Versions 5 to 7 all accept this form. */
const model = {
  specificationVersion: 'v2',
  provider: 'deskcheck',
  modelId: 'stand-in',
  supportedUrls: {},
  doGenerate: async (request: Request) => ({
    ...END,
    content: [{ type: 'text', text: replyTo(request) }],
    warnings: [],
  }),
  doStream: async (request: Request) => ({
    stream: streamOf([
      { type: 'text-start', id: '1' },
      { type: 'text-delta', id: '1', delta: replyTo(request) },
      { type: 'text-end', id: '1' },
      { type: 'finish', ...END },
    ]),
  }),
};

const modelIn4 = {
  ...model,
  specificationVersion: 'v1',
  defaultObjectGenerationMode: 'json',
  supportsStructuredOutputs: true,
  doGenerate: async (request: Request) => ({ ...END, text: replyTo(request), rawCall: {} }),
  doStream: async (request: Request) => ({
    stream: streamOf([
      { type: 'text-delta', textDelta: replyTo(request) },
      { type: 'finish', ...END },
    ]),
    rawCall: {},
  }),
};

/** Answers the model calls that an entry function makes, and calls no tool. */
export const standInModel = (major: number): object => (major === 4 ? modelIn4 : model);
