import type { ToolContext } from '../../model/framework.js';

const MESSAGE = { id: 'message-1', role: 'user', content: 'Hello', parts: [{ type: 'text', text: 'Hello' }] };

/**
 * An entry function is often a route's handler, so its argument also reads as the request that `useChat` sends.
 * The contract's `start` adds to the body.
 */
export function addRequest(context: ToolContext): void {
  const text = async (): Promise<string> =>
    JSON.stringify({ id: 'chat-1', messages: [MESSAGE], message: MESSAGE, ...context.state });
  const request = {
    method: 'POST',
    url: 'http://localhost/api/chat',
    headers: new Headers({ 'content-type': 'application/json' }),
    signal: new AbortController().signal,
    text,
    json: async (): Promise<unknown> => JSON.parse(await text()),
  };
  for (const [name, value] of Object.entries(request))
    Object.defineProperty(context, name, { value, writable: true, configurable: true });
}
