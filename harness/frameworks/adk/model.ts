import { listOf } from '../../json/lists.js';
import type { Message, Received } from '../../model/route.js';
import { overriding } from '../shared/overriding.js';
import { REPLY } from '../shared/talk.js';
import { isTool, type Agent, type Content, type Sdk } from './sdk.js';

export interface Request {
  contents: Content[];
  config?: { systemInstruction?: unknown };
}

/** A model callback may leave any of Gemini's forms here: text, a part, a content, or a list of them. */
export function textIn(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  const { text, parts } = value as { text?: string; parts?: unknown[] };
  return text ?? (Array.isArray(value) ? value : listOf(parts)).map(textIn).join('\n');
}

function messageOf({ role, parts = [] }: Content): Message {
  const texts = parts.map(({ text, functionCall: call, functionResponse: result }) => {
    if (call) return `${call.name}(${JSON.stringify(call.args)})`;
    return result ? JSON.stringify(result.response) : (text ?? '');
  });
  const isCall = parts.some((part) => part.functionCall ?? part.functionResponse);
  return { role: isCall ? 'tool' : role === 'model' ? 'assistant' : 'user', text: texts.join('\n') };
}

export function receivedOf(to: string, { contents, config }: Request): Received {
  return { to, instructions: textIn(config?.systemInstruction), history: contents.map(messageOf) };
}

/** Built-in tools look at the model's name. */
export function modelName(agent: Agent | undefined): string {
  if (!agent) return 'gemini-2.5-flash';
  return (typeof agent.model === 'string' ? agent.model : agent.model?.model) || modelName(agent.parentAgent);
}

export const needsModel = (compactor: object): boolean => 'summarizer' in compactor;

/** Runs `action` while an agent has a scripted model, and nothing that would act on its answer. */
export function scripted<T>(
  sdk: Sdk,
  agent: Agent,
  see: (request: Request) => void,
  action: () => Promise<T>,
): Promise<T> {
  class Script extends sdk.BaseLlm {
    async *generateContentAsync(request: Request): AsyncGenerator<object> {
      see(request);
      yield { content: { role: 'model', parts: [{ text: agent.outputSchema ? '{}' : REPLY }] } };
    }
  }
  const model = new Script({ model: modelName(agent) });
  // A toolset may need a server.
  const fields = { model, tools: agent.tools?.filter(isTool), afterModelCallback: [], outputKey: undefined };
  const changes: [target: object, fields: object][] = [[agent, fields]];
  for (const processor of agent.requestProcessors ?? [])
    if (processor.compactors)
      changes.push([processor, { compactors: processor.compactors.filter((one) => !needsModel(one)) }]);
  return changes.reduce((inner, change) => () => overriding(...change, inner), action)();
}
