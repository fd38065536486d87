import { isObject } from '../json/values.js';
import type { Json, JsonObject } from '../model/json.js';
import { logTerm } from '../text/log-term.js';

/** Where a conversation keeps its messages. If it has several of these, the first is the whole of it. */
export const MESSAGE_LISTS =
  'events history messages items chat_history chatHistory transcript conversation turns'.split(' ');

/** Where a line of a log keeps its one message. */
const MESSAGE_FIELDS = ['message', 'item', 'event', 'data', 'payload'];

function textOf(id: Json | undefined): string | undefined {
  return typeof id === 'number' ? String(id) : typeof id === 'string' && id !== '' ? id : undefined;
}

/** The conversation that a message says it is part of. Its own `id` and `call_id` mean something else. */
export function conversationOf(item: JsonObject): string | undefined {
  return (
    textOf(
      item.sender_id ??
        item.conversation_id ??
        item.conversationId ??
        item.session_id ??
        item.sessionId ??
        item.thread_id ??
        item.threadId ??
        item.chat_id ??
        item.chatId ??
        item.callSid ??
        item.call_sid,
    ) ??
    textOf(item.conversation) ??
    textOf(item.session) ??
    textOf(item.thread)
  );
}

/** The id of the conversation that an object wraps. */
export function idOf(owner: JsonObject): string | undefined {
  const { config } = owner;
  const thread = isObject(config) && isObject(config.configurable) ? conversationOf(config.configurable) : undefined;
  return conversationOf(owner) ?? thread ?? textOf(owner.id ?? owner.call_id ?? owner.callId ?? owner.room);
}

/** The objects in a record that may be the message that it wraps. */
export function wrappedIn(record: JsonObject): JsonObject[] {
  return MESSAGE_FIELDS.map((field) => record[field]).filter(isObject);
}

/** Names what no reader knows by the role or the type that it, or the first message in it, claims to have. */
export function termIn(record: Json | undefined, depth = 0): string {
  if (typeof record !== 'object' || record === null || depth > 3) return '';
  if (Array.isArray(record)) return termIn(record[0], depth + 1);
  const terms = [
    logTerm('role', record.role),
    ...[...MESSAGE_LISTS, ...MESSAGE_FIELDS].map((field) => termIn(record[field], depth + 1)),
    ...['kind', 'event', 'type'].map((field) => logTerm(field, record[field])),
  ];
  return terms.find(Boolean) ?? '';
}
