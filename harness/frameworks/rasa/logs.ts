import { isEmpty, isObject, textsIn } from '../../json/values.js';
import type { JsonObject } from '../../model/json.js';
import type { LogEntry, LogReader } from '../../model/log.js';
import { addCall, addResult, addUnread, NO_RESULT, NO_TEXT, stringOf } from '../shared/messages.js';

/** Marks a result that `tool_executed` is about to repeat. */
const TWIN = 'mcp_tool_executed';
const GENERATED = /Rephraser|EnterpriseSearch|Intentless|LLM/i;

function botEntry({ text: written, data, metadata }: JsonObject): LogEntry {
  const shown = isObject(data) ? textsIn([data.custom ?? null, data.elements ?? null, data.attachment ?? null]) : [];
  const text = shown.length > 0 ? [stringOf(written) ?? '', ...shown].join('\n') : (stringOf(written) ?? '');
  const about = isObject(metadata) ? metadata : {};
  const source = about.mantle_response_source;
  if (source === 'verbatim') return { kind: 'agent', text, author: 'tool' };
  // What a tool sends has the source `llm` too, but no model was timed while it wrote it.
  if (source === 'llm') return { kind: 'agent', text, stamped: typeof about.llm_total_time_ms === 'number' };
  const isGenerated = about.rephrase === true || GENERATED.test(stringOf(about.utter_source) ?? '');
  if (source === 'filler' || source === 'rephrased' || isGenerated) return { kind: 'agent', text, stamped: true };
  return { kind: 'agent', text, author: about.utter_action ? 'tool' : undefined };
}

function settle(entries: LogEntry[]): LogEntry[] {
  const settled: LogEntry[] = [];
  /** The custom action whose events these are. It returns nothing, so the slots that it sets stand for its result. */
  let action: JsonObject | undefined;
  let twin: string | undefined;
  entries.forEach((entry, at) => {
    if (entry.kind === 'call') {
      action = /^(utter_|action_listen$)/.test(entry.tool) ? undefined : (Object.create(null) as JsonObject);
      if (action) settled.push({ kind: 'result', tool: entry.tool, result: action });
      return;
    }
    if (entry.kind === 'memory') {
      if (action) action[entry.key] = entry.value;
    } else if (entry.kind === 'agent') {
      if (entry.stamped === false && !precedesResult(entries, at)) entry.stamped = undefined;
      else if (action && !entry.author && entry.stamped === undefined) [entry.author, entry.inferred] = ['tool', true];
    } else if (entry.kind !== 'unread') {
      const isRepeat = entry.kind === 'result' && entry.id !== TWIN && twin !== undefined && entry.tool === twin;
      twin = entry.kind === 'result' && entry.id === TWIN ? entry.tool : undefined;
      action = undefined;
      if (isRepeat) return;
    }
    settled.push(entry);
  });
  return settled;
}

/** A tool's messages are logged just before the tool is. */
function precedesResult(entries: LogEntry[], from: number): boolean {
  for (let at = from + 1; at < entries.length; at++) {
    const entry = entries[at]!;
    if (entry.kind !== 'memory' && !(entry.kind === 'agent' && entry.stamped === false)) return entry.kind === 'result';
  }
  return false;
}

/** A message may be only an intent, or only buttons or a picture. Rasa then saves null, which an export may drop. */
function hasText({ event, text, data, parse_data: parsed }: JsonObject): boolean {
  if (typeof text === 'string') return true;
  const rest = event === 'user' ? parsed : data;
  return isObject(rest) && (text === null || (text === undefined && !isEmpty(rest)));
}

/** A tracker's events. */
export const rasaLogs: LogReader = {
  format: 'rasa',
  rank: 10,
  recognises: (item) =>
    typeof item.event === 'string' &&
    item.role === undefined &&
    (item.event === 'user' || item.event === 'bot' || isTool(item) || isBookkeeping(item)),
  read(item, entries) {
    const { event } = item;
    if (event === 'user' || event === 'bot') {
      if (!hasText(item)) addUnread(entries, NO_TEXT);
      entries.push(event === 'bot' ? botEntry(item) : { kind: 'customer', text: stringOf(item.text) ?? '' });
    } else if (isTool(item)) {
      if (item.result === undefined) addUnread(entries, NO_RESULT);
      else addResult(entries, event, item.tool_name, item.result, item.arguments);
    } else if (event === 'action') {
      if (stringOf(item.name)) addCall(entries, undefined, item.name);
      // An end-to-end action has a text in place of a name.
      else if (!item.action_text) addUnread(entries, 'is an action with no name');
    } else if (event === 'slot' || event === 'memory_set') {
      const key = stringOf(item.name ?? item.key);
      if (key === undefined && event === 'slot') addUnread(entries, 'is a slot with no name');
      else entries.push({ kind: 'memory', key: key ?? '', value: item.value ?? null });
    }
  },
  settle,
};

const isTool = ({ event }: JsonObject): boolean => event === 'tool_executed' || event === TWIN;

const BOOKKEEPING = /^(action|slot|stack|restart|rewind|(session|bot_turn|memory|flow|skill|ordered_block)_\w+)$/;
const RARER = new Set<unknown>([
  ...['user_featurization', 'entities', 'reset_slots', 'followup', 'action_execution_rejected', 'undo', 'error'],
  ...['active_loop', 'loop_interrupted', 'form', 'form_validation', 'reminder', 'cancel_reminder', 'export'],
  ...['pause', 'resume', 'inactive', 'conversation_inactive', 'conversation_resumed', 'routing_session_ended'],
  ...['agent', 'agent_started', 'agent_completed', 'agent_interrupted', 'agent_resumed', 'agent_cancelled'],
]);

/** Other logs have an `event` too, and use some of the rarer words, so those must come with Rasa's other fields. */
function isBookkeeping({ event, timestamp, sender_id: sender, message, item, data }: JsonObject): boolean {
  if (BOOKKEEPING.test(event as string)) return true;
  if (!RARER.has(event) || (sender === undefined && timestamp === undefined)) return false;
  const wrapped = message ?? item ?? data;
  return !isObject(wrapped) || wrapped.role === undefined;
}
