import type { ToolContext } from '../../model/framework.js';
import { GREETING } from '../shared/talk.js';
import { roundsOf, wordsIn } from './rounds.js';
import type { ModelMessage, Part } from './sdk.js';
import { uiPartIn4 } from './versions.js';

/** The conversation in the request's body. A handler runs only once, so what it was given is updated in place. */
let chat = { messages: [] as object[], message: {} };

function uiPartOf({ text, toolName, toolCallId, input, output }: Part): object {
  if (!toolName) return { type: 'text', text };
  const state = output ? 'output-available' : 'input-available';
  return { type: `tool-${toolName}`, toolCallId, state, input, output: output?.value };
}

/** Version 4 lists a message's calls again beside its parts. */
function uiPartsIn4(given: Part[]): object {
  const parts = given.map(uiPartIn4);
  const toolInvocations = parts.flatMap(({ toolInvocation }) => toolInvocation ?? []);
  return { parts, ...(toolInvocations.length > 0 && { toolInvocations }) };
}

/** For tools that close over their route's `messages`. */
export function showInRequest(messages: ModelMessage[], major?: number): void {
  const shown = roundsOf(messages).map((round, at) => ({
    id: `message-${at + 1}`,
    role: round.role,
    content: wordsIn(round),
    ...(major === 4 ? uiPartsIn4(round.parts) : { parts: round.parts.map(uiPartOf) }),
  }));
  chat.messages.splice(0, Infinity, ...shown);
  Object.assign(chat.message, shown.at(-1));
}

/**
 * An entry function is often a route's handler, so its argument also reads as the request that `useChat` sends.
 * The contract's `start` adds to the body.
 */
export function addRequest(context: ToolContext): void {
  chat = { messages: [], message: {} };
  showInRequest([{ role: 'user', content: GREETING }]);
  const json = async (): Promise<object> => ({ id: 'chat-1', ...chat, ...JSON.parse(JSON.stringify(context.state)) });
  const request = {
    method: 'POST',
    url: 'http://localhost/api/chat',
    headers: new Headers({ 'content-type': 'application/json' }),
    signal: new AbortController().signal,
    text: async (): Promise<string> => JSON.stringify(await json()),
    json,
  };
  for (const [name, value] of Object.entries(request))
    Object.defineProperty(context, name, { value, writable: true, configurable: true });
}
