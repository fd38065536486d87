import { isObject } from '../../json/values.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { LogReader } from '../../model/log.js';
import {
  addCall,
  addOutput,
  addResult,
  addSpeech,
  contentText,
  markFailed,
  objectsIn,
  resultIn,
  textOf,
} from '../shared/messages.js';

const ROLES = new Set<unknown>(['user', 'assistant', 'tool', 'function', 'system', 'developer']);

/** Chat Completions messages. Most formats write a plain message this way too, so this reader is asked last. */
export const openAiChatLogs: LogReader = {
  format: 'openai-chat',
  rank: 90,
  recognises: (item) =>
    ROLES.has(item.role) && (item.content !== undefined || !!(item.tool_calls ?? item.function_call ?? item.audio)),
  read(message, entries) {
    const { role, content, function_call: oldCall } = message;
    if (role === 'tool' || role === 'function') return addOutput(entries, message.tool_call_id, message.name, content);
    const { audio, refusal } = message;
    if (content && typeof content === 'string' && !message.tool_calls && !oldCall)
      return addSpeech(entries, role, content);
    const calls = objectsIn(message.tool_calls);
    const blocks = objectsIn(content);
    // A tool that the provider runs has its call and its result in one message.
    for (const { type, id, name, input } of blocks) if (type === 'mcp_tool_use') addCall(entries, id, name, input);
    // Some providers return a tool's result as a block of a user message, which is then no turn.
    const results = blocks.filter(({ type }) => type === 'tool_result' || type === 'mcp_tool_result');
    for (const block of results) {
      addResult(entries, block.tool_use_id, undefined, resultIn(block.content));
      if (block.is_error) markFailed(entries);
    }
    const rest =
      results.length > 0 ? (content as Json[]).filter((part) => !results.includes(part as JsonObject)) : content;
    // A message that only calls a tool has no content.
    const said = contentText(rest) ? rest : (audio ?? refusal ?? rest ?? (calls.length > 0 || oldCall ? '' : null));
    if (results.length === 0 || textOf(entries, role, said)) addSpeech(entries, role, said);
    for (const { type, id, name, input } of blocks) if (type === 'tool_use') addCall(entries, id, name, input);
    for (const call of calls) {
      const called = isObject(call.function) ? call.function : call;
      addCall(entries, call.id, called.name, called.arguments ?? called.args);
    }
    if (isObject(oldCall)) addCall(entries, undefined, oldCall.name, oldCall.arguments);
  },
};
