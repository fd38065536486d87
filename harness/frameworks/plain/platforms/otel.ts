import { randomUUID } from 'node:crypto';
import { listOf } from '../../../json/lists.js';
import { isObject, unwrap } from '../../../json/values.js';
import type { Json, JsonObject } from '../../../model/json.js';
import type { LogEntry, LogReader, ReadMessages, Span } from '../../../model/log.js';
import {
  addCall,
  addResult,
  addSpeech,
  addUnknownRole,
  addUnread,
  markFailed,
  NO_RESULT,
  objectsIn,
  resultIn,
  stringOf,
  unreadPart,
} from '../../shared/messages.js';
import { attributesOf, signalsIn } from './otlp.js';

const NO_MESSAGES =
  'is the call of a model without gen_ai.input.messages and gen_ai.output.messages, which are recorded only on request';
const NO_TOOL_RESULT = "is a tool's span without gen_ai.tool.call.result, and no message has its result";
const CUT_SHORT = 'has messages that are not valid JSON, as when a limit on the length of attributes cuts them short';
const WORDLESS = new Set<unknown>([
  ...['reasoning', 'thinking', 'compaction', 'blob', 'file', 'uri'],
  ...['server_tool_call', 'server_tool_call_response'],
]);
const OWN_PARTS = new Set<unknown>(['tool_call', 'tool_call_response', 'server_tool_call', 'blob', 'uri']);
const INFERENCE = /^(chat|generate_content|text_completion)$/;
/** Where older conventions and other libraries put a model's messages. Such a span is not passed over in silence. */
const OTHER_MESSAGES = /^(gen_ai\.(prompt|completion)(\.\d|$)|llm\.input_messages|ai\.prompt\.messages)/;

function read({ role, parts }: JsonObject, entries: LogEntry[]): void {
  if (role === 'system' || role === 'developer') return;
  if (role !== 'user' && role !== 'assistant' && role !== 'tool') return addUnknownRole(entries, role);
  const all = listOf(parts);
  const texts: string[] = [];
  const speak = (): void => void (texts.length > 0 && addSpeech(entries, role, texts.splice(0).join('\n')));
  for (const part of all) {
    if (!isObject(part)) addUnread(entries, unreadPart(part));
    else if (part.type === 'text' && typeof part.content === 'string' && role !== 'tool') texts.push(part.content);
    else if (part.type === 'tool_call') {
      speak();
      addCall(entries, part.id, part.name, part.arguments);
    } else if (part.type === 'tool_call_response') {
      // The first version of the conventions called it `result`.
      const response = 'response' in part ? part.response : part.result;
      if (response === undefined) addUnread(entries, NO_RESULT);
      else addResult(entries, part.id, part.name, resultIn(response));
    } else if (!WORDLESS.has(part.type)) addUnread(entries, unreadPart(part));
  }
  // A recording or a picture is a turn too.
  if (role === 'user' && all.every((part) => isObject(part) && WORDLESS.has(part.type))) texts.push('');
  speak();
}

/** Messages are a list where the exporter can keep one, and otherwise JSON in a string. */
function messagesIn(saved: Json | undefined, readAll: ReadMessages): LogEntry[] | undefined {
  if (saved === undefined || saved === null) return undefined;
  const messages = listOf(unwrap(saved)).map(unwrap);
  return messages.some((one) => typeof one === 'string') ? [{ kind: 'unread', cause: CUT_SHORT }] : readAll(messages);
}

function toolSpan(attributes: JsonObject, name: string, hasFailed: boolean): Pick<Span, 'input' | 'output' | 'lacks'> {
  const {
    'gen_ai.tool.call.id': id,
    'gen_ai.tool.call.arguments': args,
    'gen_ai.tool.call.result': result,
  } = attributes;
  const tool = attributes['gen_ai.tool.name'] ?? name.replace(/^execute_tool /, '');
  const entries: LogEntry[] = [];
  if (result === undefined && !hasFailed) {
    addCall(entries, id, tool);
    return { input: entries, lacks: NO_TOOL_RESULT };
  }
  addResult(entries, id, tool, resultIn(result), args);
  if (hasFailed) markFailed(entries);
  return { output: entries };
}

const timeOf = (nanoseconds: Json | undefined, iso: Json | undefined): number =>
  Number(nanoseconds) / 1e6 || Date.parse(stringOf(iso) ?? '') || 0;

function spanOf(signal: JsonObject, readAll: ReadMessages): Span {
  const { status, context } = signal;
  // A span's messages may be on an event of its own.
  const attributes: JsonObject = Object.assign(
    {},
    ...[...objectsIn(signal.events), signal].map((owner) => attributesOf(owner.attributes)),
  );
  const ids = isObject(context) ? context : signal;
  const placed = {
    id: stringOf(attributes['gen_ai.conversation.id'] ?? attributes['session.id']),
    trace: stringOf(ids.traceId ?? ids.trace_id) ?? randomUUID(),
    span: stringOf(ids.spanId ?? ids.span_id),
    parent: stringOf(signal.parentSpanId ?? signal.parent_span_id ?? signal.parent_id),
    start: timeOf(signal.startTimeUnixNano ?? signal.timeUnixNano ?? signal.observedTimeUnixNano, signal.start_time),
    end: timeOf(signal.endTimeUnixNano, signal.end_time),
  };
  const operation = stringOf(attributes['gen_ai.operation.name']) ?? '';
  const code = isObject(status) ? (status.code ?? status.status_code) : undefined;
  const hasFailed = attributes['error.type'] !== undefined || /^2$|ERROR$/.test(String(code));
  if (operation === 'execute_tool')
    return { kind: 'tool', ...placed, ...toolSpan(attributes, stringOf(signal.name) ?? '', hasFailed) };
  const input = messagesIn(attributes['gen_ai.input.messages'], readAll);
  const output = messagesIn(attributes['gen_ai.output.messages'], readAll);
  if (operation.startsWith('invoke_')) return { kind: (input ?? output) ? 'turn' : 'step', ...placed, input, output };
  const isModel = INFERENCE.test(operation) || Object.keys(attributes).some((key) => OTHER_MESSAGES.test(key));
  if (!isModel && !input && !output) return { kind: 'step', ...placed };
  return { kind: 'model', ...placed, input, output, lacks: (input && output) || hasFailed ? undefined : NO_MESSAGES };
}

const isOwnPart = (part: Json): boolean =>
  isObject(part) && (OWN_PARTS.has(part.type) || (part.type !== undefined && typeof part.content === 'string'));

/** OpenTelemetry's conventions for generative AI, from 1.37: https://opentelemetry.io/docs/specs/semconv/gen-ai/ */
export const otelLogs: LogReader = {
  format: 'otel',
  // Its messages have `parts`, as those of two SDKs do.
  rank: 45,
  recognises: ({ role, parts, finish_reason: reason }) =>
    role !== undefined && Array.isArray(parts) && (reason !== undefined || parts.some(isOwnPart)),
  read,
  piecesIn(record, readAll) {
    const signals = record['gen_ai.input.messages'] ? [{ attributes: record }] : signalsIn(record);
    return signals?.map((signal) => spanOf(signal, readAll));
  },
};
