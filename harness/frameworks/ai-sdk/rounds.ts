import type { ModelMessage, Output, Part } from './sdk.js';

/** What one side says before the other speaks. Each of the agent's calls has its result with it. */
export interface Round {
  role: ModelMessage['role'];
  parts: Part[];
}

export const partsOf = ({ content }: ModelMessage): Part[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

/** Groups messages as a chat's screen and Mastra's store both do. */
export function roundsOf(messages: ModelMessage[]): Round[] {
  const results = messages.filter(({ role }) => role === 'tool').flatMap(partsOf);
  const outputFor = (call: Part): Output | undefined =>
    results.find(({ toolCallId }) => toolCallId === call.toolCallId)?.output;
  const rounds: Round[] = [];
  for (const message of messages) {
    const { role } = message;
    if (role === 'tool') continue;
    const parts = partsOf(message).map((part) => (part.toolCallId ? { ...part, output: outputFor(part) } : part));
    if (role === 'assistant' && rounds.at(-1)?.role === role) rounds.at(-1)!.parts.push(...parts);
    else rounds.push({ role, parts });
  }
  return rounds;
}

export const wordsIn = ({ parts }: Round): string => parts.map(({ text = '' }) => text).join('');
