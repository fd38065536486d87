import type { LogReader } from '../../model/log.js';
import { addCall, addResult, addSpeech, contentText, resultIn } from '../shared/messages.js';

const CALLS = new Set<unknown>(['function_call', 'hosted_tool_call', 'mcp_call', 'mcp_tool_call']);
const RESULTS = new Set<unknown>(['function_call_result', 'function_call_output']);

/** A run's history, a Realtime session's, and the Responses items that the Python SDK keeps. */
export const openAiAgentsLogs: LogReader = {
  format: 'openai-agents',
  recognises: ({ type, role }) =>
    type !== undefined &&
    ((type === 'message' && role !== undefined) || type === 'reasoning' || CALLS.has(type) || RESULTS.has(type)),
  read(item, entries) {
    const { type, name, output } = item;
    const id = item.callId ?? item.call_id;
    if (type === 'message') addSpeech(entries, item.role, contentText(item.content));
    else if (CALLS.has(type)) addCall(entries, id, name, item.arguments);
    // Realtime keeps a call and its result on one item.
    if (output !== undefined && output !== null) addResult(entries, id, name, resultIn(output), item.arguments);
  },
};
