import { listOf } from '../../../json/lists.js';
import { isObject } from '../../../json/values.js';
import type { Json, JsonObject } from '../../../model/json.js';
import type { LogEntry, LogReader, Piece, ReadMessages } from '../../../model/log.js';
import {
  addCall,
  addResult,
  addSpeech,
  addUnread,
  markFailed,
  NO_RESULT,
  objectsIn,
  stringOf,
} from '../../shared/messages.js';
import { openAiChatLogs } from '../chat-logs.js';
import { UNFINISHED, withTransfer, withVariables } from './calls.js';

const NO_MESSAGES = 'is a Vapi call without its messages, which are in the end-of-call report and in GET /call/:id';
const CALL = /(phone|web|websocket)Call$/i;
const SERVER_MESSAGE = /^(end-of-call-report|(conversation|status|speech|transfer)-update|tool-calls|transcript|hang)$/;
const TRANSFERRED = /forwarded-call|hook-executed-transfer/;
const NOT_TRANSFERRED = /error-(warm-)?transfer|(before|after|during)-(warm-)?transfer|^call\.forwarding\./;
const UNREACHED = new Set<unknown>(['no-answer', 'busy', 'voicemail', 'failed', 'cancelled']);

// Vapi's Python SDK saves each field in snake case.
function read(item: JsonObject, entries: LogEntry[]): void {
  const { role, result, error } = item;
  if (role === 'tool_calls') {
    for (const { id, function: called, ...call } of objectsIn(item.toolCalls ?? item.tool_calls)) {
      const { name, arguments: args } = isObject(called) ? called : call;
      addCall(entries, id, name, args);
    }
  } else if (role === 'tool_call_result') {
    if (result === undefined && !error) return addUnread(entries, NO_RESULT);
    addResult(entries, item.toolCallId ?? item.tool_call_id, item.name, error || result);
    if (error) markFailed(entries);
  } else if (item.message === undefined && openAiChatLogs.recognises(item)) openAiChatLogs.read(item, entries);
  else addSpeech(entries, role === 'bot' ? 'assistant' : role, item.message);
}

function transferIn(reason: string, artifact: JsonObject): 'transferred' | 'failed' | undefined {
  if (NOT_TRANSFERRED.test(reason) || UNREACHED.has(objectsIn(artifact.transfers).at(-1)?.status)) return 'failed';
  return TRANSFERRED.test(reason) ? 'transferred' : undefined;
}

/** A call, a session or a server message. Each has the same messages up to three times, and the artifact's are whole. */
function copyIn(record: JsonObject, call: JsonObject, readAll: ReadMessages): Piece {
  const id = stringOf(call.id);
  const artifact = isObject(record.artifact) ? record.artifact : {};
  const lists = [artifact.messages, record.messages, artifact.messagesOpenAIFormatted].filter(Array.isArray);
  const messages: Json[] | undefined = lists.find((list) => list.length > 0) ?? lists[0];
  const reason = stringOf(record.endedReason ?? record.ended_reason);
  const isLive =
    reason === undefined &&
    (record === call
      ? /^(scheduled|queued|ringing|in-progress|forwarding)$/.test(stringOf(call.status) ?? '')
      : record.type !== 'end-of-call-report');
  // A call that nobody answered has no start.
  const isSilent = record === call && !(call.startedAt ?? call.started_at) && reason !== undefined;
  if (!messages) return { kind: 'copy', id, lacks: isSilent ? undefined : NO_MESSAGES };
  const entries = withTransfer(readAll(messages, { read }), transferIn(reason ?? '', artifact));
  withVariables(entries, artifact.variableValues ?? artifact.variable_values, record.customer);
  return { kind: 'copy', id, entries, lacks: isLive ? UNFINISHED : undefined };
}

/** One turn of the chat API, with the history that it was given. */
function chatIn({ id, sessionId, createdAt, messages, input, output }: JsonObject, readAll: ReadMessages): Piece {
  const asked = typeof input === 'string' ? [{ role: 'user', content: input }] : listOf(input ?? []);
  const start = Date.parse(stringOf(createdAt) ?? '') || 0;
  return {
    kind: 'model',
    id: stringOf(sessionId),
    trace: String(id),
    span: String(id),
    start,
    end: start,
    input: readAll([...listOf(messages ?? []), ...asked], { read }),
    output: readAll(listOf(output), { read }),
  };
}

const hasMessages = (artifact: Json | undefined): boolean =>
  isObject(artifact) && Array.isArray(artifact.messages ?? artifact.messagesOpenAIFormatted);

/** https://docs.vapi.ai/api-reference/calls/get and https://docs.vapi.ai/server-url/events */
export const vapiLogs: LogReader = {
  format: 'vapi',
  rank: 82,
  recognises: (item) =>
    typeof item.role === 'string' &&
    ((item.secondsFromStart ?? item.seconds_from_start) !== undefined ||
      (item.role === 'bot' && typeof item.message === 'string') ||
      (item.role === 'tool_calls' && Array.isArray(item.toolCalls)) ||
      (item.role === 'tool_call_result' && item.toolCallId !== undefined)),
  read,
  piecesIn(record, readAll) {
    const { type, call, artifact } = record;
    if (typeof type === 'string' && isObject(call) && (call.orgId ?? artifact ?? SERVER_MESSAGE.test(type)))
      return [copyIn(record, call, readAll)];
    if (type === 'end-of-call-report') return [copyIn(record, {}, readAll)];
    if (record.orgId !== undefined && Array.isArray(record.output)) return [chatIn(record, readAll)];
    const isCall =
      hasMessages(artifact) ||
      Array.isArray(record.messagesOpenAIFormatted) ||
      ((record.orgId ?? record.org_id) !== undefined && (CALL.test(String(type)) || record.endedReason !== undefined));
    return isCall ? [copyIn(record, record, readAll)] : undefined;
  },
};
