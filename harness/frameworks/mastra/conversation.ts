import type { JsonObject } from '../../model/json.js';
import { partsOf, roundsOf, wordsIn } from '../ai-sdk/rounds.js';
import type { ModelMessage, Part } from '../ai-sdk/sdk.js';
import { outputOf, Transcript } from '../ai-sdk/transcript.js';
import { uiPartIn4 } from '../ai-sdk/versions.js';
import type { Agent } from './sdk.js';

/** A journey need not say what the model would write to a sub-agent. */
export const TAKE_OVER = 'Please take over.';

/** The id of whichever call is under way. */
export const CALL_ID = 'call_1';

/** The two ways in which a tool reads the conversation. */
export interface Readers {
  /** The request's input, so none of this turn's calls. */
  messages: ModelMessage[];
  /** Everything up to the call that is under way, in the form that Mastra stores. */
  getMessages(): object[];
}

/** The agent that has a tool, and how it came by the conversation. */
export interface Owner {
  agent: Agent | undefined;
  isDelegate?: boolean;
  /** Its parent's hooks decide what it is given. */
  isFiltered?: boolean;
}

function stored(messages: ModelMessage[]): object[] {
  return roundsOf(messages).map((round, at) => {
    const parts = round.parts.flatMap((part, step) => [...(step > 0 ? [{ type: 'step-start' }] : []), uiPartIn4(part)]);
    const content = { format: 2, parts, ...(wordsIn(round) && { content: wordsIn(round) }) };
    return { id: `message-${at + 1}`, role: round.role, createdAt: new Date(), content };
  });
}

const isText = (message: ModelMessage): boolean => partsOf(message).every(({ type }) => type === 'text');

/** Copies, as Mastra's are: a tool that redacts them in place does not change the conversation. */
const inParts = (message: ModelMessage): ModelMessage => ({
  role: message.role,
  content: partsOf(message).map((part) => ({ ...part })),
});

/** The conversation of each agent. A sub-agent's is its own, and its parent never sees the calls in it. */
export class Conversation extends Transcript {
  /** What a sub-agent was seen to be given, and what came after. */
  protected readonly given = new Map<Agent, ModelMessage[]>();
  /** The prompt of each sub-agent's last delegation, and its calls since. */
  private readonly tasks = new Map<Agent, ModelMessage[]>();

  /** Takes a tool's step, and adds it to its agent's conversation. */
  async log(
    toolName: string,
    input: JsonObject,
    owner: Owner,
    call: (readers: Readers) => Promise<unknown>,
  ): Promise<unknown> {
    this.voice(input);
    const task = owner.isDelegate ? this.taskOf(owner.agent!) : undefined;
    const asked: Part = { type: 'tool-call', toolCallId: CALL_ID, toolName, input };
    const result = await call({
      messages: (task?.slice(0, 1) ?? this.input()).map(inParts),
      getMessages: () => stored([...this.seenBy(owner, task), { role: 'assistant', content: [asked] }]),
    });
    const exchange = this.exchange(toolName, input, outputOf(result));
    (task ?? this.messages).push(...exchange);
    if (owner.agent) this.given.get(owner.agent)?.push(...exchange);
    return result;
  }

  /** Starts a sub-agent's task. Its prompt is the model's own words. */
  assign(child: Agent, prompt: unknown = TAKE_OVER): void {
    this.voice({});
    this.tasks.set(child, [{ role: 'user', content: String(prompt) }]);
  }

  protected override nextId(): string {
    return `past_${super.nextId()}`;
  }

  protected override heard(content: string): void {
    super.heard(content);
    for (const messages of this.given.values()) messages.push({ role: 'user', content });
  }

  protected override said(content: string): void {
    super.said(content);
    for (const messages of this.given.values()) messages.push({ role: 'assistant', content });
  }

  private taskOf(agent: Agent): ModelMessage[] {
    if (!this.tasks.has(agent)) this.assign(agent);
    return this.tasks.get(agent)!;
  }

  private seenBy({ agent, isFiltered }: Owner, task: ModelMessage[] | undefined): ModelMessage[] {
    if (!task) return this.messages;
    // A filter runs only for a receiver. To assume that it keeps everything would report leaks that it stops.
    return this.given.get(agent!) ?? [...(isFiltered ? [] : this.messages.filter(isText)), ...task];
  }
}
