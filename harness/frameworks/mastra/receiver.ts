import type { Host } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import type { Message } from '../../model/route.js';
import { textOf, type ModelMessage, type Part } from '../ai-sdk/sdk.js';
import { overriding } from '../shared/overriding.js';
import { unread } from '../shared/suppose.js';
import { REPLY } from '../shared/talk.js';
import type { Caller } from './call.js';
import { Conversation } from './conversation.js';
import { isAgent, type Agent, type RequestContext } from './sdk.js';
import { scripted, settingsOf } from './watch.js';

const asText = (value: unknown): string => (typeof value === 'string' ? value : (textOf(value) ?? ''));

function messagesIn({ role, content }: ModelMessage): Message[] {
  if (typeof content === 'string') return [{ role, text: content }];
  return content.flatMap(({ type, text, toolName, input, output }): Message[] => {
    if (type === 'tool-call') return [{ role: 'tool', text: `${toolName}(${asText(input)})` }];
    if (type === 'tool-result') return [{ role: 'tool', text: asText(output?.value) }];
    return text ? [{ role, text }] : [];
  });
}

/** A model that gives one answer, and shows each prompt to `see`. */
function modelOf(answer: Part, see?: (prompt: ModelMessage[]) => void): object {
  const finishReason = answer.type === 'text' ? 'stop' : 'tool-calls';
  const usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };
  const doGenerate = async ({ prompt }: { prompt: ModelMessage[] }): Promise<object> => {
    see?.(prompt);
    return { content: [answer], finishReason, usage, warnings: [] };
  };
  return { specificationVersion: 'v2', provider: 'script', modelId: 'script', supportedUrls: {}, doGenerate };
}

/** A processor such as `PIIDetector` asks an agent of its own. */
const needsModel = (processor: object): boolean =>
  Object.values(processor).some((value) => typeof value === 'object' && value !== null && isAgent(value));

/** Runs each delegation through the SDK's loop, as far as the sub-agent's model. */
export class Receivers extends Conversation {
  constructor(
    host: Host,
    private readonly Context: new () => RequestContext,
  ) {
    super(host);
  }

  /** A delegation that a hook rejects has no receiver. */
  async delegate(toolName: string, args: JsonObject, child: Agent, { agent, options, isEarly }: Caller): Promise<void> {
    // The loop reads keys of its own from the context, and those are no reads of the agent's.
    const requestContext = new this.Context();
    for (const entry of Object.entries(unread(this.host.context.state))) requestContext.registry.set(...entry);
    let prompt: ModelMessage[] | undefined;
    const caller = modelOf({ type: 'tool-call', toolCallId: this.nextId(), toolName, input: asText(args) });
    const answerer = modelOf({ type: 'text', text: REPLY }, (sent) => (prompt ??= sent));
    const { delegation, instructions, system, context } = options;
    const chosen = Object.entries({ delegation, instructions, system, context }).filter(([, value]) => value);
    const request = {
      ...Object.fromEntries(chosen),
      [isEarly ? 'runtimeContext' : 'requestContext']: requestContext,
      maxSteps: 1,
    };
    // A sub-agent that delegates in turn has only what it was given, and what came after.
    const messages = JSON.parse(asText(this.given.get(agent!) ?? this.messages)) as ModelMessage[];
    const run = (): Promise<unknown> => agent!.generate(messages, request);
    await this.using(agent!, caller, () => this.using(child, answerer, run)).catch((error: unknown) => {
      // What fails after that fails on the scripted reply.
      if (!prompt) throw error;
    });
    if (!prompt) return;
    const history = prompt.filter(({ role }) => role !== 'system');
    const texts = prompt.filter(({ role }) => role === 'system').map(({ content }) => asText(content));
    this.given.set(child, history);
    this.host.receive({
      to: child.id ?? child.name,
      aliases: [child.name, toolName.replace(/^agent-/, '')],
      instructions: texts.join('\n'),
      history: history.flatMap(messagesIn),
    });
  }

  /** Runs `action` while an agent has this model, and none of the processors that need another. */
  private using<T>(agent: Agent, model: object, action: () => Promise<T>): Promise<T> {
    const original = agent.generate.bind(agent);
    const generate: Agent['generate'] = async (messages, options) => {
      const own = settingsOf.get(agent)?.inputProcessors ?? [];
      const all = (typeof own === 'function' ? await own(options) : own) as { id?: string; name?: string }[];
      this.skip(all.filter(needsModel).map(({ id, name }) => `the processor ${id ?? name} of ${agent.name}`));
      const inputProcessors = all.filter((processor) => !needsModel(processor));
      return original(messages, { ...options, model, inputProcessors, outputProcessors: [] });
    };
    scripted.add(model);
    return overriding(agent, { model, generate }, action);
  }
}
