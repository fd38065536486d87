import type { Json, JsonObject } from '../../model/json.js';
import type { LogReader } from '../../model/log.js';
import { isEmpty, isObject } from '../../value/json.js';
import { addCall, addResult, addSpeech, contentText, objectsIn, resultIn } from '../shared/messages.js';

const TYPES = new Set<unknown>(['human', 'ai', 'tool', 'system', 'function', 'generic', 'AIMessageChunk']);

function classOf({ lc, id }: JsonObject): string | undefined {
  const name: Json | undefined = lc === 1 && Array.isArray(id) ? id.at(-1) : undefined;
  return typeof name === 'string' ? /^(\w+)Message(Chunk)?$/.exec(name)?.[1]?.toLowerCase() : undefined;
}

/** LangChain messages: as `JSON.stringify` writes them, as they are stored, and as plain objects. */
export const langGraphLogs: LogReader = {
  format: 'langgraph',
  recognises: (item) =>
    item.lc === 1
      ? isObject(item.kwargs) && classOf(item) !== undefined
      : TYPES.has(item.type) && (isObject(item.data) ? item.data : item).content !== undefined,
  read(item, entries) {
    const type = classOf(item) ?? item.type;
    const message = isObject(item.kwargs) ? item.kwargs : isObject(item.data) ? item.data : item;
    const { content } = message;
    if (type === 'tool' || type === 'function')
      addResult(entries, message.tool_call_id, message.name, resultIn(content));
    else if (type === 'ai' || type === 'AIMessageChunk') {
      const stamped = !isEmpty(message.usage_metadata) || !isEmpty(message.response_metadata);
      entries.push({ kind: 'agent', text: contentText(content), stamped });
      for (const { id, name, args } of objectsIn(message.tool_calls)) addCall(entries, id, name, args);
    } else addSpeech(entries, type === 'human' ? 'user' : message.role, contentText(content));
  },
};
