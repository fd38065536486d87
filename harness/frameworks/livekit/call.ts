import type { ToolContext } from '../../model/framework.js';
import type { Talk } from '../shared/talk.js';
import type { Receivers } from './receiver.js';
import { toolsOf, type Agent, type Session, type Task, type Tool, type ToolHolder } from './sdk.js';
import { textOf } from './speech.js';
import { UnsaidLines } from './unsaid.js';
import { UserData } from './user-data.js';
import { Work } from './work.js';

/** What the SDK's `Agent` asks of the activity that runs it. */
function attach(agent: Agent, call: Call): void {
  // With no activity, the SDK's own methods change the agent and nothing else.
  const getActivityOrThrow = (): object => ({ agentSession: call.session, agent });
  Object.defineProperty(agent, 'getActivityOrThrow', { value: getActivityOrThrow, configurable: true });
}

/** One phone call: which agent has it, what is said in it, and the code that is under way. */
export class Call {
  readonly work = new Work();
  readonly unsaid = new UnsaidLines();
  /** Every agent that has been built, in order. */
  readonly agents = new Set<Agent>();
  session: Session | undefined;
  current: Agent | undefined;
  /** The briefing of a warm transfer that this step made. */
  briefing: string | undefined;
  /** The agent that this step handed off to. */
  receiver: Agent | undefined;
  talk: Talk | undefined;
  /** Present if the contract's package is what a receiver is given. */
  receivers: Receivers | undefined;
  /** While a tool runs, the agents that it has named to `updateAgent`. The SDK lets its turn end first. */
  waiting: Agent[] | undefined;
  private isMuted = false;
  private userData: UserData | undefined;
  private readonly prepared = new WeakSet<object>();

  constructor(private readonly context: ToolContext) {}

  add(agent: Agent): void {
    if (!this.agents.has(agent)) attach(agent, this);
    this.agents.add(agent);
  }

  /** The object that tools get as `userData`. */
  keep(given: unknown): unknown {
    if (typeof given !== 'object' || given === null || given === this.userData?.view) return given;
    if (given === this.context.state) return this.keep({});
    this.userData = new UserData(given, this.context.state, this.userData !== undefined);
    return this.userData.view;
  }

  sync(): void {
    this.userData?.sync();
  }

  /** The tools that the model is offered now. */
  offered(): Map<string, Tool> {
    return new Map([this.session, this.current].flatMap((holder) => (holder ? [...toolsOf(holder)] : [])));
  }

  say(text: string | AsyncIterable<unknown>, { addToChatCtx = true } = {}): void {
    if (typeof text !== 'string') return this.work.start(async () => this.say(await textOf(text), { addToChatCtx }));
    if (!this.isMuted) this.context.send(text);
    if (addToChatCtx) this.addMessage('assistant', text);
  }

  /** The customer speaks. Some apps keep a transcript of their own from this event. */
  hear(transcript: string): void {
    const event = { type: 'user_input_transcribed', transcript, isFinal: true };
    this.session!.emit(event.type, { ...event, itemId: null, speakerId: null, language: null, createdAt: Date.now() });
    this.addMessage('user', transcript);
  }

  addMessage(role: string, content: string): void {
    const item = this.session!.history.addMessage({ role, content });
    this.current?._chatCtx.insert(item);
    this.session!.emit('conversation_item_added', { type: 'conversation_item_added', item, createdAt: Date.now() });
  }

  updateAgent(agent: Agent): void {
    if (this.waiting) this.waiting.push(agent);
    else this.work.start(() => this.enter(agent));
  }

  /** Gives the call to an agent. Its `onEnter` runs on by itself, as it does in the SDK. */
  async enter(agent: Agent, { exits = true } = {}): Promise<void> {
    const previous = this.current;
    if (exits) this.receivers?.reply();
    if (previous && exits) await this.work.patiently(() => previous.onExit());
    this.add(agent);
    this.current = agent;
    if (exits) this.receiver = agent;
    this.receivers?.onEnter(agent, previous);
    for (const holder of [this.session!, agent]) await this.setUp(holder);
    this.work.start(() => this.work.patiently(() => agent.onEnter()));
  }

  /** Makes a handoff that the journey leaves out. What is said in it belongs to no step. */
  async jumpTo(agent: Agent): Promise<void> {
    this.isMuted = true;
    await this.enter(agent);
    await this.work.rest();
    this.isMuted = false;
  }

  /** Runs an `AgentTask`: it has the call until one of its tools completes it. */
  async runTask(task: Task): Promise<unknown> {
    const owner = this.current as Task | undefined;
    task.future.await.catch(() => {});
    // A `TaskGroup` would ask a model to sum up its conversation. It is kept whole.
    if (task._summarizeChatCtx) {
      task._summarizeChatCtx = false;
      this.receivers?.onSummary();
    }
    await this.enter(task, { exits: false });
    this.work.waitFor(task.future);
    try {
      return await task.future.await;
    } finally {
      if (this.current === task) {
        await this.work.patiently(() => task.onExit());
        const options = { excludeFunctionCall: !task._preserveFunctionCallHistory, excludeInstructions: true };
        owner?._chatCtx.merge(task._chatCtx, options);
        this.current = owner;
      }
    }
  }

  private async setUp({ toolCtx }: ToolHolder): Promise<void> {
    for (const toolset of toolCtx?.toolsets ?? []) {
      if (this.prepared.has(toolset)) continue;
      this.prepared.add(toolset);
      await toolset.setup?.({ updateTools: (tools: unknown[]) => toolset._setTools(tools) });
    }
  }
}
