import type { Host } from '../../model/framework.js';
import type { Message } from '../../model/route.js';
import { REPLY, Talk } from '../shared/talk.js';
import type { Call } from './call.js';
import type { Agent, Chat, ChatItem, Sdk } from './sdk.js';

/** The id of the message in which the SDK keeps an agent's instructions. */
const INSTRUCTIONS = 'lk.agent_task.instructions';

/** The options of `generateReply`. */
export interface Prompt {
  instructions?: unknown;
  userInput?: string | ChatItem;
  chatCtx?: Chat;
}

/** A provider is sent a call only with its result, and a result only with its call. */
function historyOf(items: ChatItem[]): Message[] {
  const isPaired = ({ type, callId }: ChatItem): boolean =>
    items.some((other) => other.callId === callId && other.type !== type);
  return items.flatMap((item): Message[] => {
    const { type, role, textContent = '', name = '', args, output = '' } = item;
    if (type === 'message')
      return [{ role: role === 'user' || role === 'assistant' ? role : 'system', text: textContent }];
    if (!type.startsWith('function_call') || !isPaired(item)) return [];
    return [{ role: 'tool', text: type === 'function_call' ? `${name}(${args})` : output }];
  });
}

function namesOf({ name, id, constructor }: Agent): { to: string; aliases: string[] } {
  const [to, ...aliases] = [name, id, constructor.name].filter((one) => typeof one === 'string');
  return { to: to!, aliases };
}

/** Keeps each agent's chat as a live call would, and reports what the model of an agent that takes over is given. */
export class Receivers extends Talk {
  private owesReply = false;
  /** The agents that this step entered, each with the replies that it asked for. */
  private entered = new Map<Agent, Prompt[]>();

  constructor(
    private readonly call: Call,
    private readonly sdk: Sdk,
    host: Host,
  ) {
    super(host);
  }

  /** Ends the turn. A reply takes a place in the history, which counts where that is truncated. */
  reply(): void {
    if (this.owesReply) this.call.addMessage('assistant', REPLY);
    this.owesReply = false;
  }

  beginStep(): void {
    this.entered = new Map();
    if (this.call.current) this.pin(this.call.current._chatCtx, this.call.current.instructions);
  }

  onEnter(agent: Agent, previous: Agent | undefined): void {
    const { AgentConfigUpdate, AgentHandoffItem } = this.sdk.llm;
    const { history } = this.call.session!;
    this.entered.set(agent, []);
    this.pin(agent._chatCtx, agent.instructions);
    // No model is sent these, but `truncate` counts them.
    if (AgentHandoffItem) history.insert(new AgentHandoffItem({ oldAgentId: previous?.id, newAgentId: agent.id }));
    if (!AgentConfigUpdate) return;
    const update = new AgentConfigUpdate({ instructions: agent.instructions });
    for (const chat of [agent._chatCtx, history]) chat.insert(update);
  }

  onPrompt(prompt: Prompt = {}): void {
    const { userInput } = prompt;
    if (userInput)
      this.call.addMessage('user', typeof userInput === 'string' ? userInput : (userInput.textContent ?? ''));
    this.entered.get(this.call.current!)?.push(prompt);
    this.owesReply = true;
  }

  /** A tool that returns nothing gets no reply. */
  onResult(output: string): void {
    this.returned(output);
    this.owesReply = output !== '';
  }

  onSummary(): void {
    this.skip(["a TaskGroup's summary of its conversation"]);
  }

  /** Reports the step's handoffs. A task counts as a receiver where the step entered nothing else. */
  async report(): Promise<void> {
    const { AgentTask } = this.sdk.voice;
    const all = [...this.entered];
    const agents = all.filter(([agent]) => !AgentTask || !(agent instanceof AgentTask));
    for (const [agent, prompts] of agents.length > 0 ? agents : all) {
      const items = await this.sentBy(agent, this.chatOf(agent, prompts));
      const instructions = items.find(({ id }) => id === INSTRUCTIONS)?.textContent ?? '';
      const history = historyOf(items.filter(({ id }) => id !== INSTRUCTIONS));
      this.host.receive({ ...namesOf(agent), instructions, history });
    }
    const { briefing } = this.call;
    if (briefing !== undefined)
      this.host.receive({ to: 'WarmTransferTask', aliases: ['human'], instructions: briefing, history: [] });
  }

  protected heard(text: string): void {
    this.reply();
    this.call.hear(text);
    this.owesReply = true;
  }

  protected said(): void {
    this.reply();
  }

  /** The agent's own chat, with what it adds for its first replies. */
  private chatOf(agent: Agent, prompts: Prompt[]): Chat {
    const chat = agent._chatCtx.copy();
    for (const item of prompts.flatMap(({ chatCtx }) => chatCtx?.items ?? []))
      if (!chat.items.some(({ id }) => id === item.id)) chat.insert(item);
    this.pin(chat, [agent.instructions, ...prompts.flatMap(({ instructions }) => instructions || [])].join('\n'));
    return chat;
  }

  /** An agent's `llmNode` has the last word on what is sent. It is run as far as the SDK's default node. */
  private async sentBy(agent: Agent, chat: Chat): Promise<ChatItem[]> {
    const nodes = this.sdk.voice.Agent.default;
    const original = nodes.llmNode;
    let sent: Chat | undefined;
    nodes.llmNode = async (_: Agent, given: Chat) => {
      sent ??= given;
      return new ReadableStream({ start: (stream) => stream.close() });
    };
    this.call.work.start(async () => {
      const stream = await agent.llmNode(chat.copy(), agent.toolCtx, {});
      if (!sent) await stream?.[Symbol.asyncIterator]().next();
    });
    await this.call.work.rest().catch(() => {});
    nodes.llmNode = original;
    if (!sent) this.skip([`the llmNode of ${namesOf(agent).to}`]);
    return (sent ?? chat).items;
  }

  /** Puts the instructions in a chat, in place of any that came with it from another agent. */
  private pin({ items }: Chat, instructions: unknown): void {
    const at = items.findIndex(({ id }) => id === INSTRUCTIONS);
    const fields = {
      id: INSTRUCTIONS,
      role: 'system',
      content: [String(instructions)],
      createdAt: items[at]?.createdAt,
    };
    items.splice(Math.max(at, 0), at < 0 ? 0 : 1, this.sdk.llm.ChatMessage.create(fields));
  }
}
