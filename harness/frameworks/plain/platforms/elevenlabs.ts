import { isEmpty, isObject, unwrap } from '../../../json/values.js';
import type { Json, JsonObject } from '../../../model/json.js';
import type { LogEntry, LogReader } from '../../../model/log.js';
import {
  addCall,
  addResult,
  addSpeech,
  addUnknownRole,
  addUnread,
  markFailed,
  NO_RESULT,
  objectsIn,
  stringOf,
} from '../../shared/messages.js';
import { UNFINISHED, withVariables } from './calls.js';

const NO_MESSAGES =
  'is an ElevenLabs conversation without its transcript, which is in the post-call webhook and in GET /v1/convai/conversations/:id';

/** A field as the API spells it, or as the JavaScript SDK does. */
function field(owner: Json | undefined, name: string): Json | undefined {
  if (!isObject(owner)) return undefined;
  return owner[name] ?? owner[name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())];
}

function readTools(calls: Json | undefined, results: Json | undefined, entries: LogEntry[]): void {
  for (const call of objectsIn(calls))
    addCall(entries, field(call, 'request_id'), field(call, 'tool_name'), field(call, 'params_as_json'));
  for (const saved of objectsIn(results)) {
    const value = field(saved, 'result_value') ?? saved.result;
    const detail = saved.result ?? unwrap(value ?? null);
    // A workflow runs the tools of its nodes inside one call of its own.
    for (const step of saved.type === 'workflow' ? objectsIn(field(detail, 'steps')) : [])
      readTools(step.requests, step.results, entries);
    const hasFailed = field(saved, 'is_error') || field(saved, 'is_blocked');
    if (value === undefined && !hasFailed) addUnread(entries, NO_RESULT);
    else addResult(entries, field(saved, 'request_id'), field(saved, 'tool_name'), value);
    if (hasFailed) markFailed(entries);
    // The platform's own transfer reads this to the customer, and the transcript need not have it.
    const isTransfer = /^transfer_to_number.*success$/.test(stringOf(field(detail, 'result_type')) ?? '');
    const text = isTransfer && !hasFailed ? stringOf(field(detail, 'client_message')) : undefined;
    if (text && !entries.some((entry) => entry.kind === 'agent' && entry.text === text))
      entries.push({ kind: 'agent', text, author: 'model' });
  }
}

function read(item: JsonObject, entries: LogEntry[]): void {
  const { role } = item;
  if (role !== 'user' && role !== 'agent') return addUnknownRole(entries, role);
  // Of a message that was interrupted, `message` is the part that was heard.
  const said = item.message ?? field(field(item, 'multivoice_message'), 'parts') ?? undefined;
  const isAside = ['platform_event', 'contextual_update_info', 'ignored_as_backchannel'].some((name) =>
    field(item, name),
  );
  const [calls, results] = [field(item, 'tool_calls'), field(item, 'tool_results')];
  // An item with no message holds tools, or is a turn with no words, such as a file that the customer sent.
  if (!isAside && (said !== undefined || isEmpty([calls ?? null, results ?? null])))
    addSpeech(entries, role === 'agent' ? 'assistant' : role, said ?? '');
  readTools(calls, results, entries);
}

const recognises = (item: JsonObject): boolean =>
  item.role !== undefined && (item.time_in_call_secs ?? item.timeInCallSecs) !== undefined;

/** https://elevenlabs.io/docs/api-reference/conversations/get. A post-call webhook has the same under `data`. */
export const elevenLabsLogs: LogReader = {
  format: 'elevenlabs',
  // Its items have `tool_calls`, as chat messages do.
  rank: 86,
  recognises,
  read,
  piecesIn(record, readAll) {
    const { transcript, status } = record;
    if (record.type === 'call_initiation_failure' || record.full_audio !== undefined) return [];
    const id = stringOf(record.conversation_id ?? record.conversationId);
    if (id === undefined) return undefined;
    if (!Array.isArray(transcript)) {
      const messages = field(record, 'message_count');
      const isListed = messages !== undefined && field(record, 'call_duration_secs') !== undefined;
      return isListed ? [{ kind: 'copy', id, lacks: messages === 0 ? undefined : NO_MESSAGES }] : undefined;
    }
    const items = objectsIn(transcript);
    const isOwn = field(record, 'agent_id') !== undefined && items.some((item) => item.role && 'message' in item);
    if (!isOwn && !items.some(recognises)) return undefined;
    const entries = readAll(transcript, { read });
    withVariables(entries, field(field(record, 'conversation_initiation_client_data'), 'dynamic_variables'));
    return [
      { kind: 'copy', id, entries, lacks: status === 'initiated' || status === 'in-progress' ? UNFINISHED : undefined },
    ];
  },
};
