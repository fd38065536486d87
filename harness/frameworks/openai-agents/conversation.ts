import type { Host } from '../../model/framework.js';
import { Talk } from '../shared/talk.js';
import { startDelegate } from './delegation.js';
import { itemsOf, receivedOf, requestIn, type Request } from './model.js';
import { isRealtime, type RealtimeHistory } from './realtime.js';
import type { Agent, Guarded, Handoff, HandoffInput, Item, Sdk } from './sdk.js';
import type { Delegate } from './watch.js';

/** What the active agent's model would be given. What a filter drops is gone from it, as from `result.history`. */
export class Conversation extends Talk {
  /** Up to the customer's last message. A filter is given the rest apart, as the items of this run. */
  private history: Item[] = [];
  private turn: { rawItem: Item }[] = [];
  private calls = 0;

  constructor(
    host: Host,
    private readonly sdk: Partial<Sdk>,
    private readonly runContext: object,
    private readonly realtime: RealtimeHistory | undefined,
  ) {
    super(host);
  }

  /** Before a tool or a handoff runs. */
  calling(name: string, input: string): void {
    this.realtime?.calling(name, input);
  }

  /** Adds a tool's call and its result. */
  called(name: string, input: string, text: string): void {
    const call = this.callOf(name, input);
    this.add('RunToolCallItem', call);
    this.add('RunToolCallOutputItem', { ...resultOf(call), output: { type: 'text', text } }, text);
    this.realtime?.returned(text);
    this.returned(text);
  }

  async handOff(sender: Agent, handoff: Handoff, input: string): Promise<Agent> {
    const [receiver, request] = await (isRealtime(sender, this.host)
      ? this.onConnection(sender, handoff, input)
      : this.throughRunner(sender, handoff, input));
    this.report(receiver, request, sender);
    return receiver;
  }

  /** Starts the agent behind an `asTool`. */
  async delegate(delegate: Delegate, invoke: () => Promise<unknown>): Promise<void> {
    const { request } = await startDelegate(delegate, invoke);
    this.report(delegate.agent, request, delegate.runConfig ?? {});
  }

  protected heard(text: string): void {
    this.history = [...this.items(), ...itemsOf(text)];
    this.turn = [];
    this.realtime?.message('user', text);
  }

  protected said(text: string): void {
    const item = { type: 'message', role: 'assistant', status: 'completed', content: [{ type: 'output_text', text }] };
    this.add('RunMessageOutputItem', item);
    this.realtime?.message('assistant', text);
  }

  private items(): Item[] {
    return [...this.history, ...this.turn.map(({ rawItem }) => rawItem)];
  }

  /** Filters tell the items apart by their classes. */
  private add(kind: Extract<keyof Sdk, `Run${string}Item`>, rawItem: Item, output?: string): void {
    const RunItem = this.sdk[kind];
    this.turn.push(RunItem ? new RunItem(rawItem, undefined, output) : { rawItem });
  }

  private callOf(name: string, input: string): Item {
    return { type: 'function_call', callId: `call_${++this.calls}`, name, arguments: input, status: 'completed' };
  }

  /** Nothing tells a guardrail that needs a model from one that does not, so none is run. */
  private report(receiver: Agent, request: Request, from: Guarded): void {
    const guardrails = [from, receiver].flatMap((one) =>
      [one.inputGuardrails ?? [], one.outputGuardrails ?? []].flat(),
    );
    this.skip(guardrails.map(({ name }) => `the guardrail ${name}`));
    if (request.prompt) this.skip([`the stored prompt of ${receiver.name}`]);
    this.host.receive(receivedOf(receiver.name, request));
  }

  /** A realtime session only changes the instructions. The conversation stays on the server, and no filter is run. */
  private async onConnection(sender: Agent, handoff: Handoff, input: string): Promise<[Agent, Request]> {
    const { runContext } = this;
    const receiver = await handoff.onInvokeHandoff(runContext, input);
    const systemInstructions = await receiver.getSystemPrompt(runContext);
    const prompt = await receiver.getPrompt?.(runContext);
    sender.emit?.('agent_handoff', runContext, receiver);
    this.called(handoff.toolName, input, JSON.stringify({ assistant: receiver.name }));
    return [receiver, { systemInstructions, prompt, input: this.items() }];
  }

  /** The SDK's loop takes the handoff between doubles of the two agents, which have no real model, server or guardrail. */
  private async throughRunner(sender: Agent, handoff: Handoff, input: string): Promise<[Agent, Request]> {
    const sdk = this.sdk as Sdk;
    let receiver = handoff.agent;
    const request = await requestIn((model) => {
      const to = new sdk.Agent({
        name: receiver.name,
        model,
        instructions: async (runContext: object) => (await receiver.getSystemPrompt(runContext)) ?? '',
        prompt: (runContext: object) => receiver.getPrompt?.(runContext),
      });
      to.on('agent_start', (runContext, _, ...rest) => receiver.emit?.('agent_start', runContext, receiver, ...rest));
      const route = Object.assign(sdk.handoff(to), {
        toolName: handoff.toolName,
        async onInvokeHandoff(runContext: object, given: string): Promise<Agent> {
          receiver = await handoff.onInvokeHandoff(runContext, given);
          return Object.assign(to, { name: receiver.name });
        },
        inputFilter: (given: HandoffInput): HandoffInput => {
          const all = { ...given, preHandoffItems: this.turn };
          const kept = handoff.inputFilter ? handoff.inputFilter(all) : all;
          this.history = itemsOf(kept.inputHistory);
          this.turn = [...kept.preHandoffItems, ...kept.newItems];
          return kept;
        },
      });
      const getResponse = async (): Promise<object> => ({
        usage: new sdk.Usage(),
        output: [this.callOf(handoff.toolName, input)],
      });
      const from = new sdk.Agent({ name: sender.name, model: { getResponse }, handoffs: [route] });
      from.on('agent_handoff', (runContext) => sender.emit?.('agent_handoff', runContext, receiver));
      return new sdk.Runner({ tracingDisabled: true }).run(from, this.history, { context: this.runContext });
    });
    return [receiver, request];
  }
}

const resultOf = ({ callId, name, status }: Item): Item => ({ type: 'function_call_result', callId, name, status });
