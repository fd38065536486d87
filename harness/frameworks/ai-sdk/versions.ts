import type { Namespace } from '../../model/framework.js';
import type { ModelMessage, Part, ToolCall } from './sdk.js';

/** The major version, by the export that each one added. */
export function majorOf(sdk: Namespace): number {
  return 'isStepCount' in sdk ? 7 : 'ToolLoopAgent' in sdk ? 6 : 'stepCountIs' in sdk ? 5 : 4;
}

/** Version 4 calls a tool's input `args`, and gives its output bare, as `result`. */
function partIn4({ input, output, ...part }: Part): object {
  if (part.type === 'tool-call') return { ...part, args: input };
  return output ? { ...part, result: output.value } : part;
}

/** Messages as that version gives them to an app. */
export function messagesIn(major: number, messages: ModelMessage[]): object[] {
  if (major > 4) return messages;
  return messages.map(({ role, content }) => ({
    role,
    content: typeof content === 'string' ? content : content.map(partIn4),
  }));
}

/** The members of a step that give its one call, and the result if there is one. */
export function callsIn(
  major: number,
  call: ToolCall,
  result?: { output: unknown },
): Namespace & { toolResults: object[] } {
  const toolCall = major === 4 ? partIn4(call) : call;
  const toolResults = result
    ? [{ ...toolCall, type: 'tool-result', [major === 4 ? 'result' : 'output']: result.output }]
    : [];
  if (major === 4) return { toolCalls: [toolCall], toolResults };
  return {
    content: [toolCall, ...toolResults],
    toolCalls: [toolCall],
    toolResults,
    staticToolCalls: [toolCall],
    staticToolResults: toolResults,
    dynamicToolCalls: [],
    dynamicToolResults: [],
  };
}

/** A part of a UI message in version 4, which is also the form that Mastra stores. */
export function uiPartIn4({ text, toolCallId, toolName, input: args, output }: Part): Namespace {
  if (!toolName) return { type: 'text', text };
  const outcome = output ? { state: 'result', result: output.value } : { state: 'call' };
  return { type: 'tool-invocation', toolInvocation: { toolCallId, toolName, args, ...outcome } };
}
