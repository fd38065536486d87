import { isObject } from '../../json/values.js';
import type { Json } from '../../model/json.js';
import type { LogReader } from '../../model/log.js';
import { checkParts } from '../shared/messages.js';
import { readParts } from '../shared/parts.js';

const isToolPart = (part: Json): boolean => isObject(part) && part.toolCallId !== undefined;

/** Model messages, and the UI messages that `useChat` keeps. */
export const aiSdkLogs: LogReader = {
  format: 'ai-sdk',
  rank: 70,
  recognises: ({ role, content, parts, toolInvocations }) =>
    typeof role === 'string' &&
    (Array.isArray(parts) || Array.isArray(toolInvocations) || (Array.isArray(content) && content.some(isToolPart))),
  read(message, entries) {
    checkParts(message.role, message, entries);
    readParts(message.role, message, entries);
  },
};
