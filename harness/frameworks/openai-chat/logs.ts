import type { LogReader } from '../../model/log.js';
import { isObject } from '../../value/json.js';
import { addCall, addResult, addSpeech, contentText, objectsIn, resultIn } from '../shared/messages.js';

const ROLES = new Set<unknown>(['user', 'assistant', 'tool', 'function', 'system', 'developer']);

/** Chat Completions messages. Most formats write a plain message this way too, so this reader is asked last. */
export const openAiChatLogs: LogReader = {
  format: 'openai-chat',
  recognises: (item) =>
    ROLES.has(item.role) && (item.content !== undefined || !!(item.tool_calls ?? item.function_call ?? item.audio)),
  read(message, entries) {
    const { role, content, function_call: oldCall } = message;
    if (role === 'tool' || role === 'function')
      return addResult(entries, message.tool_call_id, message.name, resultIn(content));
    const text = contentText(content) || contentText(message.audio);
    if (typeof content === 'string' && !message.tool_calls && !oldCall) return addSpeech(entries, role, text);
    const blocks = objectsIn(content);
    // Some providers return a tool's result as a block of a user message, which is then no turn.
    const results = blocks.filter(({ type }) => type === 'tool_result');
    for (const block of results) addResult(entries, block.tool_use_id, undefined, resultIn(block.content));
    if (text || results.length === 0) addSpeech(entries, role, text);
    for (const { type, id, name, input } of blocks) if (type === 'tool_use') addCall(entries, id, name, input);
    for (const call of objectsIn(message.tool_calls)) {
      const called = isObject(call.function) ? call.function : call;
      addCall(entries, call.id, called.name, called.arguments ?? called.args);
    }
    if (isObject(oldCall)) addCall(entries, undefined, oldCall.name, oldCall.arguments);
  },
};
