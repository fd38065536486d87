import { isEmpty, isObject } from '../../json/values.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { LogReader } from '../../model/log.js';
import { addCall, addOutput, addSpeech, markFailed, objectsIn, textOf } from '../shared/messages.js';

const TYPES = new Set<unknown>(['human', 'ai', 'tool', 'system', 'function', 'generic', 'remove', 'AIMessageChunk']);

function classOf({ lc, id }: JsonObject): string | undefined {
  const name: Json | undefined = lc === 1 && Array.isArray(id) ? id.at(-1) : undefined;
  return typeof name === 'string' ? /^(\w+)Message(Chunk)?$/.exec(name)?.[1]?.toLowerCase() : undefined;
}

/** LangChain messages: as `JSON.stringify` writes them, as they are stored, and as plain objects. */
export const langGraphLogs: LogReader = {
  format: 'langgraph',
  rank: 40,
  recognises: (item) =>
    item.lc === 1
      ? isObject(item.kwargs) && classOf(item) !== undefined
      : TYPES.has(item.type) && (isObject(item.data) ? item.data : item).content !== undefined,
  read(item, entries) {
    const type = classOf(item) ?? item.type;
    const message = isObject(item.kwargs) ? item.kwargs : isObject(item.data) ? item.data : item;
    const content = message.content ?? message.content_blocks;
    if (type === 'tool' || type === 'function') {
      addOutput(entries, message.tool_call_id, message.name, content);
      if (message.status === 'error') markFailed(entries);
    } else if (type === 'ai' || type === 'AIMessageChunk') {
      const stamped = !isEmpty(message.usage_metadata) || !isEmpty(message.response_metadata);
      const calls = objectsIn(message.tool_calls);
      const text = textOf(entries, 'assistant', calls.length > 0 ? (content ?? '') : content);
      entries.push({ kind: 'agent', text, stamped });
      for (const { id, name, args } of calls) addCall(entries, id, name, args);
    } else if (type !== 'system' && type !== 'remove')
      addSpeech(entries, type === 'human' ? 'user' : message.role, content);
  },
};
