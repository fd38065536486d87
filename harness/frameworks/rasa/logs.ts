import type { JsonObject } from '../../model/json.js';
import type { LogEntry, LogReader } from '../../model/log.js';
import { isObject, textsIn } from '../../value/json.js';
import { addCall, addResult, stringOf } from '../shared/messages.js';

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
    } else {
      const isRepeat = entry.kind === 'result' && entry.id !== TWIN && entry.tool === twin;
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

/** A tracker's events. */
export const rasaLogs: LogReader = {
  format: 'rasa',
  recognises: (item) =>
    typeof item.event === 'string' &&
    item.role === undefined &&
    (item.event === 'user' || item.event === 'bot' || item.tool_name !== undefined || isBookkeeping(item)),
  read(item, entries) {
    const { event } = item;
    if (event === 'user') entries.push({ kind: 'customer', text: stringOf(item.text) ?? '' });
    else if (event === 'bot') entries.push(botEntry(item));
    else if (event === 'tool_executed' || event === TWIN)
      addResult(entries, event, item.tool_name, item.result, item.arguments);
    else if (event === 'action') addCall(entries, undefined, item.name);
    else if (event === 'slot' || event === 'memory_set')
      entries.push({ kind: 'memory', key: stringOf(item.name ?? item.key) ?? '', value: item.value ?? null });
  },
  settle,
};

const BOOKKEEPING = /^(action|slot|stack|restart|rewind|(session|bot_turn|memory|flow|skill|ordered_block)_\w+)$/;

/** Other logs have an `event` too, so a kind that is not known must come with Rasa's other fields. */
function isBookkeeping({ event, timestamp, sender_id: sender, message, item, data }: JsonObject): boolean {
  if (BOOKKEEPING.test(event as string)) return true;
  return (sender !== undefined || typeof timestamp === 'number') && !(message ?? item ?? data);
}
