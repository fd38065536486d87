import { isObject } from '../../json/values.js';
import type { Json } from '../../model/json.js';
import type { LogReader } from '../../model/log.js';
import {
  addCall,
  addResult,
  addSpeech,
  addUnread,
  markFailed,
  NO_RESULT,
  stringOf,
  textOf,
} from '../shared/messages.js';

/** An output is JSON, so a text is in quotes, unless it is an error or comes late. */
function unquoted(output: Json | undefined): Json | undefined {
  if (typeof output !== 'string' || !output.startsWith('"')) return output;
  try {
    return JSON.parse(output) as Json;
  } catch {
    return output;
  }
}

/** The items of `session.history`. Their types are OpenAI's too, so they are told by their other fields. */
export const liveKitLogs: LogReader = {
  format: 'livekit',
  rank: 30,
  recognises(item) {
    const { type } = item;
    if (type === 'message') return item.interrupted !== undefined;
    if (type === 'function_call') return item.args !== undefined;
    if (type === 'function_call_output') return (item.isError ?? item.is_error) !== undefined;
    return type === 'agent_handoff' || type === 'agent_config_update';
  },
  read(item, entries) {
    const { type, name, role, metrics } = item;
    const id = item.callId ?? item.call_id;
    if (type === 'function_call') {
      addCall(entries, id, name, item.args);
      // Only a text model's calls are numbered so. It stamps what it says, even if here it said nothing.
      if (stringOf(item.id)?.includes('/fnc_')) entries.push({ kind: 'agent', text: '', stamped: true });
    } else if (type === 'function_call_output') {
      if (item.output === undefined) addUnread(entries, NO_RESULT);
      else addResult(entries, id, name, unquoted(item.output));
      if (item.isError ?? item.is_error) markFailed(entries);
    } else if (role === 'assistant') {
      // `session.say` passes through no model, so it has no time to first token.
      const stamped = isObject(metrics) ? (metrics.llmNodeTtft ?? metrics.llm_node_ttft) !== undefined : undefined;
      entries.push({ kind: 'agent', text: textOf(entries, role, item.content), stamped });
    } else if (type === 'message') addSpeech(entries, role, item.content);
  },
};
