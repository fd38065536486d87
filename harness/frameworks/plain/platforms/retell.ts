import type { Json, JsonObject } from '../../../model/json.js';
import type { LogEntry, LogReader } from '../../../model/log.js';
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
import { UNFINISHED, withTransfer, withVariables } from './calls.js';

const NO_MESSAGES =
  'is a Retell call without transcript_with_tool_calls, which is in the call_ended webhook and in GET /v2/get-call';
/** Nothing here is said between the customer and the agent. `transfer_target` is the person at the desk. */
const ASIDES = new Set<unknown>(['node_transition', 'state_transition', 'injected', 'transfer_target']);
const OWN_ROLES = new Set<unknown>([...ASIDES, 'tool_call_invocation', 'tool_call_result', 'dtmf', 'sms']);
const TRANSFERS = new Map<unknown, 'transferred' | 'failed'>([
  ['call_transfer', 'transferred'],
  ['transfer_bridged', 'transferred'],
  ['transfer_cancelled', 'failed'],
]);

function read(item: JsonObject, entries: LogEntry[]): void {
  const { role, content, digit, tool_call_id: id } = item;
  if (role === 'tool_call_invocation') addCall(entries, id, item.name, item.arguments);
  else if (role === 'tool_call_result') {
    if (content === undefined && item.successful !== false) return addUnread(entries, NO_RESULT);
    addResult(entries, id, undefined, content);
    if (item.successful === false) markFailed(entries);
  } else if (role === 'dtmf') {
    // Each key is an item, and a run of them is one answer.
    const last = entries.at(-1);
    if (last?.kind === 'customer' && /^[\d*#]+$/.test(last.text)) last.text += stringOf(digit) ?? '';
    else addSpeech(entries, 'user', digit);
  } else if (!ASIDES.has(role))
    addSpeech(entries, role === 'agent' ? 'assistant' : role === 'sms' ? 'user' : role, content);
}

/** In a warm transfer the agent briefs the desk, and the customer, who is on hold, does not hear it. */
function withoutBriefing(items: Json[]): Json[] {
  let isBriefing = false;
  return items.map((item) => {
    const role = objectsIn([item])[0]?.role;
    if (role !== 'agent') isBriefing = role === 'transfer_target' || (isBriefing && ASIDES.has(role));
    return role === 'agent' && isBriefing ? { role: 'transfer_target' } : item;
  });
}

/** https://docs.retellai.com/api-references/get-call, and the same for a chat. A webhook has it under `call` or `chat`. */
export const retellLogs: LogReader = {
  format: 'retell',
  rank: 84,
  recognises: ({ role, words, message_id: id }) =>
    OWN_ROLES.has(role) || (role === 'agent' && (words ?? id) !== undefined),
  read,
  piecesIn(call, readAll) {
    const items =
      call.transcript_with_tool_calls ?? call.scrubbed_transcript_with_tool_calls ?? call.message_with_tool_calls;
    const status = call.call_status ?? call.chat_status;
    const id = stringOf(call.call_id ?? call.chat_id);
    if (!Array.isArray(items)) {
      if (!call.transcript_object && !(id && status && call.agent_id)) return undefined;
      const isSilent = status === 'not_connected' || (status === 'error' && !call.transcript) || call.duration_ms === 0;
      return [{ kind: 'copy', id, lacks: isSilent ? undefined : NO_MESSAGES }];
    }
    const entries = withTransfer(readAll(withoutBriefing(items), { read }), TRANSFERS.get(call.disconnection_reason));
    withVariables(entries, call.retell_llm_dynamic_variables, call.collected_dynamic_variables);
    return [
      { kind: 'copy', id, entries, lacks: status === 'ongoing' || status === 'registered' ? UNFINISHED : undefined },
    ];
  },
};
