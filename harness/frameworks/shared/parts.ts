import { isObject, textsIn } from '../../json/values.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { LogEntry } from '../../model/log.js';
import { addCall, addResult, addSpeech, contentText, markFailed, objectsIn, resultIn, stringOf } from './messages.js';

/** Data parts that Mastra writes for itself. */
const INTERNAL = /^data-(tool|om|workflow|network|workspace|sandbox)\b/;

const FAILED = new Set<unknown>(['error-text', 'error-json', 'execution-denied']);

function outputOf({ output, result }: JsonObject): Json | undefined {
  const isWrapped = isObject(output) && typeof output.type === 'string' && 'value' in output;
  return isWrapped ? (output.type === 'content' ? resultIn(output.value) : output.value) : (output ?? result);
}

function readPart(part: JsonObject, entries: LogEntry[]): void {
  const { toolCallId, toolName, toolInvocation } = part;
  const type = stringOf(part.type) ?? '';
  if (type === 'tool-call') addCall(entries, toolCallId, toolName, part.input ?? part.args);
  else if (type === 'tool-result') {
    addResult(entries, toolCallId, toolName, outputOf(part));
    if (part.isError || (isObject(part.output) && FAILED.has(part.output.type))) markFailed(entries);
  } else if (isObject(toolInvocation)) readInvocation(toolInvocation, entries);
  else if (part.state === 'output-available' && !part.preliminary)
    addResult(entries, toolCallId, toolName ?? type.replace(/^tool-/, ''), part.output, part.input);
  else if (type.startsWith('data-') && !INTERNAL.test(type))
    entries.push({ kind: 'agent', text: textsIn(part.data).join('\n'), author: 'tool' });
  else if (type === 'text') addSpeech(entries, 'assistant', contentText(part));
}

function readInvocation({ state, toolCallId, toolName, result, args }: JsonObject, entries: LogEntry[]): void {
  if (state === 'result') addResult(entries, toolCallId, toolName, result, args);
}

/** Reads a message that is a list of the AI SDK's parts, for the model or for a screen. Mastra has the same. */
export function readParts(role: Json | undefined, holder: JsonObject, entries: LogEntry[]): void {
  const parts = holder.parts ?? holder.content;
  if (role === 'user') return addSpeech(entries, role, contentText(parts) || contentText(holder.content));
  if (role !== 'assistant' && role !== 'tool') return;
  // Before there were parts, the results lay beside the text that followed them.
  if (!holder.parts) for (const invocation of objectsIn(holder.toolInvocations)) readInvocation(invocation, entries);
  if (typeof parts === 'string') addSpeech(entries, role, parts);
  for (const part of objectsIn(parts)) readPart(part, entries);
}
