import type { Message as Said } from '../../model/route.js';
import { overriding } from '../shared/overriding.js';
import { Model } from './models.js';
import { isMessage, type Message, type Table } from './sdk.js';

const ROLES: Record<string, Said['role']> = {
  ai: 'assistant',
  assistant: 'assistant',
  system: 'system',
  developer: 'system',
  tool: 'tool',
};

export function textOf({ content }: Pick<Message, 'content'>): string {
  return Array.isArray(content) ? content.map((part: Table) => part.text ?? '').join('') : String(content);
}

/** A message in any of the forms that the SDK accepts. Each of its tool calls is a message too. */
export function saidIn(message: unknown): Said[] {
  if (typeof message === 'string') return [{ role: 'user', text: message }];
  const { role, type, content, tool_calls: calls } = Object(message) as Table;
  const [kind, given] = Array.isArray(message)
    ? message
    : [isMessage(message) ? message.getType() : (role ?? type), content];
  const text = textOf({ content: given ?? '' });
  return [
    ...(text ? [{ role: ROLES[kind] ?? 'user', text }] : []),
    ...((calls ?? []) as Table[]).map(({ name, args }): Said => ({
      role: 'tool',
      text: `${name}(${JSON.stringify(args)})`,
    })),
  ];
}

/** What `action` first sends to a model, where it is stopped. With no prompt, `error` is what stopped it before that. */
export async function firstPrompt(
  action: (config: Table) => Promise<unknown>,
): Promise<{ prompt?: Said[]; error?: unknown }> {
  let prompt: Said[] | undefined;
  const ask = (input: unknown): never => {
    const messages = (input as { toChatMessages?(): unknown[] }).toChatMessages?.() ?? [input].flat();
    prompt ??= messages.flatMap(saidIn);
    // The SDK retries no task that was aborted.
    throw Object.assign(new Error('AbortError: the prompt has been read'), { name: 'AbortError' });
  };
  // A model that is no stand-in, such as the project's own class, announces each call to its callbacks.
  const listener = {
    raiseError: true,
    awaitHandlers: true,
    handleChatModelStart: (_: unknown, [first]: unknown[]) => ask(first),
  };
  const invoke = async (input: unknown): Promise<never> => ask(input);
  try {
    await overriding(Model.prototype, { invoke, stream: invoke }, () => action({ callbacks: [listener] }));
    return { prompt };
  } catch (error) {
    return { prompt, error };
  }
}
