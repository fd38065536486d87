import { isObject, unwrap } from '../../json/values.js';
import type { JsonObject } from '../../model/json.js';
import type { LogReader } from '../../model/log.js';
import { addUnread, checkParts, NO_TEXT } from '../shared/messages.js';
import { readParts } from '../shared/parts.js';

/** A signal is a note to the model, unless it carries what the customer wrote. */
function isCustomers({ metadata }: JsonObject): boolean {
  const type = isObject(metadata) && isObject(metadata.signal) ? metadata.signal.type : undefined;
  return type === 'user' || type === 'user-message';
}

/** Stored messages. In a row of Mastra's own table the content is a string of JSON. */
export const mastraLogs: LogReader = {
  format: 'mastra',
  rank: 60,
  recognises: ({ role, content, type }) =>
    typeof role === 'string' &&
    (isObject(content)
      ? Array.isArray(content.parts)
      : type === 'v2' && typeof content === 'string' && /^\s*\{/.test(content)),
  read(message, entries) {
    const stored = unwrap(message.content!);
    if (!isObject(stored) || !Array.isArray(stored.parts)) return addUnread(entries, NO_TEXT);
    if (message.role === 'signal' && !isCustomers(stored)) return;
    const role = message.role === 'signal' ? 'user' : message.role;
    checkParts(role, stored, entries);
    readParts(role, stored, entries);
  },
};
