import type { JsonObject } from '../../model/json.js';
import type { LogReader } from '../../model/log.js';
import { addCall, addOutput, addSpeech } from '../shared/messages.js';

const CALLS = new Set<unknown>(['function_call', 'custom_tool_call', 'hosted_tool_call', 'mcp_call', 'mcp_tool_call']);
const RESULTS = new Set<unknown>(['function_call_result', 'function_call_output', 'custom_tool_call_output']);
const BUILT_IN =
  'computer shell local_shell apply_patch web_search file_search tool_search code_interpreter image_generation clock video_metadata video_read';

/** The model's thoughts, its use of the provider's own tools, and the upkeep of its context. */
const SILENT = new Set<unknown>([
  ...BUILT_IN.split(' ').flatMap((tool) => [`${tool}_call`, `${tool}_call_output`]),
  ...['computer_call_result', 'tool_search_output', 'program_output', 'additional_tools'],
  ...['mcp_list_tools', 'mcp_approval_request', 'mcp_approval_response'],
  ...['reasoning', 'reasoning_deadline', 'current_time_reminder', 'configuration_update'],
  ...['compaction', 'compaction_trigger', 'item_reference'],
]);

/** Two of the types are words that any record might have. */
const isSilent = ({ type, providerData, code }: JsonObject): boolean =>
  type === 'unknown' ? providerData !== undefined : type === 'program' ? code !== undefined : SILENT.has(type);

/** A run's history, a Realtime session's, and the Responses items that the Python SDK keeps. */
export const openAiAgentsLogs: LogReader = {
  format: 'openai-agents',
  rank: 80,
  recognises(item) {
    const { type } = item;
    if (type === undefined) return false;
    return type === 'message' ? item.role !== undefined : CALLS.has(type) || RESULTS.has(type) || isSilent(item);
  },
  read(item, entries) {
    const { type, name, output } = item;
    const id = item.callId ?? item.call_id;
    if (type === 'message') addSpeech(entries, item.role, item.content);
    else if (RESULTS.has(type)) addOutput(entries, id, name, output, item.arguments);
    else if (CALLS.has(type)) {
      addCall(entries, id, name, item.arguments);
      // Realtime keeps a call and its result on one item.
      if (output !== undefined && output !== null) addOutput(entries, id, name, output, item.arguments);
    }
  },
};
