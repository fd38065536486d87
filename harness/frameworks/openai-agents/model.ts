import type { Message, Received } from '../../model/route.js';
import type { Item } from './sdk.js';

export interface Request {
  systemInstructions?: string;
  prompt?: { variables?: object };
  input: string | Item[];
}

export const itemsOf = (input: string | Item[]): Item[] =>
  typeof input === 'string' ? [{ type: 'message', role: 'user', content: input }] : input;

function textIn(content: unknown): string {
  if (Array.isArray(content)) return content.map(textIn).join('\n');
  if (typeof content !== 'object' || content === null) return String(content ?? '');
  const { text, transcript } = content as { text?: string; transcript?: string };
  return text ?? transcript ?? JSON.stringify(content);
}

function messageOf(item: Item): Message {
  if (item.type === 'function_call') return { role: 'tool', text: `${item.name}(${item.arguments})` };
  if (!item.role) return { role: 'tool', text: textIn(item.output ?? item) };
  return { role: item.role === 'user' || item.role === 'assistant' ? item.role : 'system', text: textIn(item.content) };
}

export function receivedOf(to: string, { systemInstructions, prompt, input }: Request): Received {
  const variables = Object.entries(prompt?.variables ?? {}).map(([name, value]) => `${name}: ${textIn(value)}`);
  const instructions = [systemInstructions ?? [], variables].flat().join('\n');
  return { to, instructions, history: itemsOf(input).map(messageOf) };
}

/** The request of the model that `run` is given. That model ends the run, as any answer might not suit its agent. */
export async function requestIn(run: (model: object) => Promise<unknown>): Promise<Request> {
  let seen: Request | undefined;
  const stop = (request: Request): never => {
    seen ??= request;
    throw new Error('The request has been seen.');
  };
  try {
    const result = await run({ getResponse: async (request: Request) => stop(request), getStreamedResponse: stop });
    if (!seen) throw new Error(`the receiving agent was never started: ${String(result)}`);
  } catch (error) {
    if (!seen) throw error;
  }
  return seen;
}
