import type { Host } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import type { Message } from '../../model/route.js';
import { overriding } from '../shared/overriding.js';
import { unread } from '../shared/suppose.js';
import { REPLY, Talk } from '../shared/talk.js';
import type { Caller } from './call.js';
import { isAgent, type Agent, type RequestContext } from './sdk.js';
import { scripted, settingsOf } from './watch.js';

interface Part {
  type: string;
  text?: string;
  toolCallId?: string;
  toolName?: string;
  input?: unknown;
  output?: { type: string; value: unknown };
}

/** A message as the AI SDK has it. */
interface Turn {
  role: Message['role'];
  content: string | Part[];
}

const asText = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

function messagesIn({ role, content }: Turn): Message[] {
  if (typeof content === 'string') return [{ role, text: content }];
  return content.flatMap(({ type, text, toolName, input, output }): Message[] => {
    if (type === 'tool-call') return [{ role: 'tool', text: `${toolName}(${asText(input)})` }];
    if (type === 'tool-result') return [{ role: 'tool', text: asText(output?.value) }];
    return text ? [{ role, text }] : [];
  });
}

/** A model that gives one answer, and shows each prompt to `see`. */
function modelOf(answer: Part, see?: (prompt: Turn[]) => void): object {
  const finishReason = answer.type === 'text' ? 'stop' : 'tool-calls';
  const usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };
  const doGenerate = async ({ prompt }: { prompt: Turn[] }): Promise<object> => {
    see?.(prompt);
    return { content: [answer], finishReason, usage, warnings: [] };
  };
  return { specificationVersion: 'v2', provider: 'script', modelId: 'script', supportedUrls: {}, doGenerate };
}

/** A processor such as `PIIDetector` asks an agent of its own. */
const needsModel = (processor: object): boolean =>
  Object.values(processor).some((value) => typeof value === 'object' && value !== null && isAgent(value));

/** Keeps the conversation, and runs each delegation through the SDK's loop, as far as the sub-agent's model. */
export class Receivers extends Talk {
  private readonly conversation: Turn[] = [];
  /** A sub-agent that delegates in turn has only what it was given, and what came after. */
  private readonly given = new Map<Agent, Turn[]>();
  private count = 0;

  constructor(
    host: Host,
    private readonly Context: new () => RequestContext,
  ) {
    super(host);
  }

  /** Takes a tool's step, and adds it to its agent's conversation. */
  async log(
    toolName: string,
    input: JsonObject,
    agent: Agent | undefined,
    call: () => Promise<unknown>,
  ): Promise<unknown> {
    this.voice(input);
    const result = await call();
    const value = asText(result);
    const ids = { toolCallId: `call_${++this.count}`, toolName };
    this.returned(value);
    this.conversationOf(agent).push(
      { role: 'assistant', content: [{ type: 'tool-call', ...ids, input }] },
      { role: 'tool', content: [{ type: 'tool-result', ...ids, output: { type: 'text', value } }] },
    );
    return result;
  }

  /** A delegation that a hook rejects has no receiver. */
  async delegate(toolName: string, args: JsonObject, child: Agent, { agent, options }: Caller): Promise<void> {
    // Its prompt is the model's own words.
    this.voice({});
    // The loop reads keys of its own from the context, and those are no reads of the agent's.
    const requestContext = new this.Context();
    for (const entry of Object.entries(unread(this.host.context.state))) requestContext.registry.set(...entry);
    let prompt: Turn[] | undefined;
    const caller = modelOf({ type: 'tool-call', toolCallId: `call_${++this.count}`, toolName, input: asText(args) });
    const answerer = modelOf({ type: 'text', text: REPLY }, (sent) => (prompt ??= sent));
    const { delegation, instructions, system, context } = options;
    const chosen = Object.entries({ delegation, instructions, system, context }).filter(([, value]) => value);
    const request = { ...Object.fromEntries(chosen), requestContext, maxSteps: 1 };
    const run = (): Promise<unknown> => agent!.generate(structuredClone(this.conversationOf(agent)), request);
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

  protected heard(content: string): void {
    for (const turns of [this.conversation, ...this.given.values()]) turns.push({ role: 'user', content });
  }

  protected said(content: string): void {
    for (const turns of [this.conversation, ...this.given.values()]) turns.push({ role: 'assistant', content });
  }

  private conversationOf(agent: Agent | undefined): Turn[] {
    return (agent && this.given.get(agent)) ?? this.conversation;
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
