import { isObject, unwrap } from '../../json/values.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { LogReader } from '../../model/log.js';
import {
  addCall,
  addResult,
  addSpeech,
  addUnknownRole,
  addUnread,
  contentText,
  NO_RESULT,
  objectsIn,
  unreadPart,
} from '../shared/messages.js';

/** A result that is no object is wrapped as `{ result }`. Plain text stays so, since a tool may return just that. */
function resultOf(response: Json | undefined): Json | undefined {
  if (!isObject(response) || typeof response.result !== 'string' || Object.keys(response).length > 1) return response;
  return unwrap(response.result) === response.result ? response : response.result;
}

const isGeminiPart = (part: Json): boolean => isObject(part) && part.type === undefined;

/** What a part may hold in place of text. */
const WORDLESS =
  /^(function_?(call|response)|tool_?(call|response)|(inline|file)_?data|executable_?code|code_?execution_?result|thought(_?signature)?)$/i;
const ROLES = new Set<unknown>(['user', 'model', 'assistant', 'function', 'tool']);

/** Python saves every field of a part, with null in those that it does not use. */
function isReadable(part: Json): boolean {
  if (!isObject(part)) return false;
  if (part.text !== undefined && part.text !== null) return typeof part.text === 'string';
  const keys = Object.keys(part);
  return keys.length === 0 || keys.some((key) => Boolean(part[key]) && WORDLESS.test(key));
}

function transcriptOf(event: JsonObject, side: 'input' | 'output'): string {
  return contentText(event[`${side}Transcription`] ?? event[`${side}_transcription`]);
}

/** A session's events, in the spelling of either SDK, and the bare contents that they hold. */
export const adkLogs: LogReader = {
  format: 'adk',
  rank: 50,
  recognises: (item) =>
    item.author === undefined
      ? item.role !== undefined && Array.isArray(item.parts) && item.parts.some(isGeminiPart)
      : (item.invocationId ?? item.invocation_id ?? item.actions) !== undefined ||
        (isObject(item.content) && Array.isArray(item.content.parts)),
  read(event, entries) {
    // The pieces of a streamed message are saved again when it is whole.
    if (event.partial) return;
    const { author, actions } = event;
    const content = isObject(event.content) ? event.content : event;
    if ((author === undefined || content.role) && !ROLES.has(content.role))
      return content.role === 'system' ? undefined : addUnknownRole(entries, content.role);
    // An event may have no content, and a content no parts.
    const saved = content.parts ?? (content === event ? event.content : content.text) ?? [];
    const odd = Array.isArray(saved) ? saved.find((part) => !isReadable(part)) : saved;
    if (odd !== undefined) addUnread(entries, unreadPart(odd));
    const parts = objectsIn(saved);
    // A tool's result has the role `user`, and so may a message from the agent's own code.
    const role = (author ?? content.role) === 'user' ? 'user' : 'assistant';
    const text = contentText(parts);
    const responses = parts.map((part) => part.functionResponse ?? part.function_response).filter(isObject);
    if (text || (parts.length > 0 && responses.length === 0)) addSpeech(entries, role, text);
    if (parts.length === 0) {
      const [heard, spoken] = [transcriptOf(event, 'input'), transcriptOf(event, 'output')];
      if (heard) addSpeech(entries, 'user', heard);
      addSpeech(entries, 'assistant', spoken);
    }
    for (const part of parts) {
      const call = part.functionCall ?? part.function_call;
      if (isObject(call)) addCall(entries, call.id, call.name, call.args);
    }
    for (const { id, name, response } of responses) {
      if (response === undefined) addUnread(entries, NO_RESULT);
      else addResult(entries, id, name, resultOf(response));
    }
    const changes = isObject(actions) ? (actions.stateDelta ?? actions.state_delta) : undefined;
    if (isObject(changes)) for (const key in changes) entries.push({ kind: 'memory', key, value: changes[key]! });
  },
};
