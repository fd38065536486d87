import type { JsonObject } from '../../model/json.js';
import type { LogReader } from '../../model/log.js';
import { isObject, unwrap } from '../../value/json.js';
import { readParts } from '../shared/parts.js';

/** Stored messages. In a row of Mastra's own table the content is a string of JSON. */
export const mastraLogs: LogReader = {
  format: 'mastra',
  recognises({ role, content, type }) {
    if (typeof role !== 'string' || content === undefined) return false;
    const stored = type === 'v2' ? unwrap(content) : content;
    return isObject(stored) && Array.isArray(stored.parts);
  },
  read: ({ role, content }, entries) => readParts(role, unwrap(content!) as JsonObject, entries),
};
