import type { Host } from '../../model/framework.js';
import { GREETING, Talk } from '../shared/talk.js';
import { showInRequest } from './request.js';
import { textOf, type ModelMessage, type Output, type ToolCall } from './sdk.js';

/** A result as the SDK gives it to a model. */
export const outputOf = (value: unknown): Output =>
  typeof value === 'string' ? { type: 'text', value } : { type: 'json', value: value ?? null };

/** The conversation as the AI SDK's model messages, which Mastra uses too. */
export class Transcript extends Talk {
  protected readonly messages: ModelMessage[] = [];
  private calls = 0;

  /** `major` is the version of the SDK whose `useChat` sends the request, if that is known. */
  constructor(
    host: Host,
    private readonly major?: number,
  ) {
    super(host);
  }

  /** What the app passes in for this turn, which ends with the customer's message. A gate may ask before there is one. */
  input(): ModelMessage[] {
    return this.messages.length > 0 ? this.messages.slice(0, this.turnStart()) : [{ role: 'user', content: GREETING }];
  }

  /** The calls and results of this turn. */
  responses(): ModelMessage[] {
    return this.messages.slice(this.turnStart());
  }

  /** Adds a call, and its result if it has one. */
  called(toolName: string, input: unknown, output: Output | undefined): void {
    this.messages.push(...this.exchange(toolName, input, output));
  }

  protected exchange(toolName: string, input: unknown, output: Output | undefined): ModelMessage[] {
    if (output) this.returned(output.type === 'text' ? String(output.value) : (textOf(output.value) ?? ''));
    return messagesOf({ type: 'tool-call', toolCallId: this.nextId(), toolName, input }, output);
  }

  protected nextId(): string {
    return `call_${++this.calls}`;
  }

  protected heard(content: string): void {
    this.messages.push({ role: 'user', content });
    showInRequest(this.messages, this.major);
  }

  protected said(text: string): void {
    this.messages.push({ role: 'assistant', content: [{ type: 'text', text }] });
  }

  private turnStart(): number {
    return this.messages.findLastIndex(({ role }) => role === 'user') + 1;
  }
}

export function messagesOf(call: ToolCall, output: Output | undefined): ModelMessage[] {
  const { toolCallId, toolName } = call;
  const asked: ModelMessage = { role: 'assistant', content: [call] };
  return output ? [asked, { role: 'tool', content: [{ type: 'tool-result', toolCallId, toolName, output }] }] : [asked];
}
