import type { Json, JsonObject } from '../../model/json.js';
import type { LogEntry } from '../../model/log.js';
import { isObject } from '../../value/json.js';

const SPOKEN = new Set<Json | undefined>([
  ...['text', 'input_text', 'output_text', 'audio', 'input_audio', 'output_audio', 'audio_content', 'refusal'],
  undefined,
]);

export function stringOf(value: Json | undefined): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function objectsIn(list: Json | undefined): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

/** What a message's content says to its reader. A model's reasoning is not shown, and so is left out. */
export function contentText(content: Json | undefined): string {
  if (typeof content === 'string') return content;
  if (Array.isArray(content)) return content.map(contentText).filter(Boolean).join('\n');
  if (!isObject(content) || !SPOKEN.has(content.type) || content.thought) return '';
  return stringOf(content.text) ?? stringOf(content.transcript) ?? stringOf(content.refusal) ?? '';
}

function isTextPart(part: Json): boolean {
  return isObject(part) && typeof part.text === 'string' && part.type !== undefined && SPOKEN.has(part.type);
}

/** A tool's result, without the text parts that an SDK wraps it in. */
export function resultIn(output: Json | undefined): Json {
  if (typeof output !== 'object' || output === null) return output ?? null;
  const isText = Array.isArray(output) ? output.some(isTextPart) : isTextPart(output);
  return isText ? contentText(output) : output;
}

/** Adds what the customer or the agent said. A system or developer message is said to neither. */
export function addSpeech(entries: LogEntry[], role: Json | undefined, text: string): void {
  if (role === 'user') entries.push({ kind: 'customer', text });
  else if (role === 'assistant') entries.push({ kind: 'agent', text });
}

export function addCall(entries: LogEntry[], id: Json | undefined, tool: Json | undefined, args?: Json): void {
  entries.push({ kind: 'call', id: stringOf(id), tool: stringOf(tool) ?? '', args });
}

export function addResult(
  entries: LogEntry[],
  id: Json | undefined,
  tool: Json | undefined,
  result: Json | undefined,
  args?: Json,
): void {
  entries.push({ kind: 'result', id: stringOf(id), tool: stringOf(tool), args, result: result ?? null });
}
