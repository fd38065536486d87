import { isObject } from '../../json/values.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { LogEntry } from '../../model/log.js';
import { logTerm } from '../../text/log-term.js';

const SPOKEN = new Set<Json | undefined>([
  ...['text', 'input_text', 'output_text', 'audio', 'input_audio', 'output_audio', 'audio_content', 'refusal'],
  undefined,
]);

/** Parts that hold no words for the customer, in any provider's spelling: thoughts, attachments, and tools at work. */
const UNSPOKEN = new RegExp(
  [
    '(^|[_-])(reasoning|thinking|image|file|video|media|document|source|citation|step|approval|compaction)([_-]|$)',
    '(^|_)(tool[_-](use|call|call_chunk|call_result)|function_call|input_json_delta)$',
    '_(tool|search)_result$',
    '^(custom|error|instructions|non_standard|text-plain|functionCall|inlineData|executableCode|codeExecutionResult)$',
  ].join('|'),
);

/** Their messages are said to neither the customer nor the agent. */
const ASIDES = new Set<Json | undefined>(['system', 'developer']);

export const NO_TEXT = 'is a message with content that cannot be read';
const NO_ROLE = 'is a message whose role is not known';
export const NO_RESULT = "is a tool's result with nothing where the format keeps it";

export function addUnread(entries: LogEntry[], cause: string): void {
  entries.push({ kind: 'unread', cause });
}

export function addUnknownRole(entries: LogEntry[], role: Json | undefined): void {
  addUnread(entries, NO_ROLE + logTerm('role', role));
}

/** Why a part of a message cannot be read. It is named by its type, or else by its first key. */
export function unreadPart(part: Json | undefined): string {
  return NO_TEXT + (isObject(part) ? logTerm('part', part.type ?? Object.keys(part)[0]) : '');
}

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

/** Whether `contentText` leaves out no words. A customer's turn counts without them, so theirs may be only sound. */
function isReadable(content: Json | undefined, role: Json | undefined): boolean {
  if (typeof content === 'string') return true;
  if (Array.isArray(content)) return content.every((part) => isReadable(part, role));
  if (!isObject(content)) return false;
  const { type } = content;
  if (!SPOKEN.has(type)) return typeof type === 'string' && UNSPOKEN.test(type);
  if (typeof (content.text ?? content.transcript ?? content.refusal) === 'string') return true;
  return role === 'user' && typeof type === 'string' && type.includes('audio');
}

/** What a message says, as far as it can be read. */
export function textOf(entries: LogEntry[], role: Json | undefined, content: Json | undefined): string {
  if (!isReadable(content, role))
    addUnread(entries, unreadPart(Array.isArray(content) ? content.find((part) => !isReadable(part, role)) : content));
  return contentText(content);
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

/** Adds what the customer or the agent said. */
export function addSpeech(entries: LogEntry[], role: Json | undefined, content: Json | undefined): void {
  if (role === 'user') entries.push({ kind: 'customer', text: textOf(entries, role, content) });
  else if (role === 'assistant') entries.push({ kind: 'agent', text: textOf(entries, role, content) });
  else if (!ASIDES.has(role)) addUnknownRole(entries, role);
}

export function addCall(entries: LogEntry[], id: Json | undefined, tool: Json | undefined, args?: Json): void {
  entries.push({ kind: 'call', id: stringOf(id), tool: stringOf(tool) ?? '', args });
}

/** Adds a result from a format that saves it as content, which even a tool that returns nothing has. */
export function addOutput(
  entries: LogEntry[],
  id: Json | undefined,
  tool: Json | undefined,
  output: Json | undefined,
  args?: Json,
): void {
  if (output === undefined || output === null) addUnread(entries, NO_RESULT);
  else addResult(entries, id, tool, resultIn(output), args);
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

/** Marks the result that was just added as that of a call which failed. */
export function markFailed(entries: LogEntry[]): void {
  const last = entries.at(-1);
  if (last?.kind === 'result') last.isError = true;
}

/** The states of a call among the AI SDK's parts, in which it has a result, has failed, or has not ended. */
const CALL_STATE = /^(result|call|partial-call|(input|approval)-\w+|output-(available|error|denied))$/;

function faultOfPart(part: Json, role: Json | undefined): string | undefined {
  if (!isObject(part)) return NO_TEXT;
  const type = stringOf(part.type) ?? '';
  if (type === 'tool-result' && role !== 'user')
    return part.output === undefined && part.result === undefined ? NO_RESULT : undefined;
  const { state, toolCallId } = isObject(part.toolInvocation) ? part.toolInvocation : part;
  if (toolCallId !== undefined && CALL_STATE.test(stringOf(state) ?? '')) return undefined;
  if (type.startsWith('data-')) return undefined;
  // Of what is spoken, the agent's parts have only text.
  const isRead = role === 'user' || type === 'text' || !SPOKEN.has(part.type);
  return isRead && isReadable(part, role) ? undefined : unreadPart(part);
}

/** Reports what `readParts` passes over in a message, and is not known to say nothing. */
export function checkParts(role: Json | undefined, holder: JsonObject, entries: LogEntry[]): void {
  if (ASIDES.has(role) || role === 'data') return;
  if (role !== 'user' && role !== 'assistant' && role !== 'tool') return addUnknownRole(entries, role);
  const parts = holder.parts ?? holder.content ?? [];
  if (typeof parts === 'string') return;
  if (!Array.isArray(parts)) return addUnread(entries, NO_TEXT);
  for (const part of parts) {
    const fault = faultOfPart(part, role);
    if (fault) return addUnread(entries, fault);
  }
}
