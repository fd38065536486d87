import type { Host, LiveTool } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { messageOf } from '../../text/messages.js';
import type { State } from '../shared/suppose.js';
import type { Contexts } from './contexts.js';
import { unlessRefused } from './models.js';
import { describing, finalValue, parse, textOf } from './sdk.js';
import type { ModelMessage, Output, Settings, Tool, ToolCall } from './sdk.js';
import { Speech } from './speech.js';
import { NO_USAGE } from './stand-in.js';
import { messagesOf, outputOf, type Transcript } from './transcript.js';
import { callsIn, messagesIn } from './versions.js';
import { listener } from './watch.js';

export interface Run {
  host: Host;
  contexts: Contexts;
  transcript: Transcript;
  /** Version 7 gives each tool its own `context`, 5 and 6 give them all one `experimental_context`, and 4 has none. */
  major: number;
}

/** What one `generateText` or `streamText` call does between the model's replies. */
export class Loop {
  private readonly steps: object[] = [];
  /** How many of this reply's calls have yet to end, and what the others gave. */
  private underWay = 0;
  private readonly ended: State[] = [];
  /** In version 7, the messages that `prepareStep` returns stand for those before them until the turn ends. */
  private prepared: { messages: ModelMessage[]; inputs: number; responses: number } | undefined;

  /** Where the call itself was not seen, a tool whose context the settings leave out gets the session. */
  constructor(
    private settings: Settings,
    private readonly wasSeen: boolean,
    private readonly run: Run,
  ) {
    for (const name of Object.keys(settings.tools ?? {})) this.contextOf(name);
  }

  async tool(name: string, tool: Tool): Promise<LiveTool> {
    return {
      name,
      schema: await describing(tool),
      isOpen: async () => (await this.offering(name)) !== undefined,
      call: (args) => unlessRefused(() => this.call(name, tool, args)),
    };
  }

  private link(given: unknown): unknown {
    return this.run.contexts.link(given ?? (this.wasSeen ? undefined : this.run.host.context.state));
  }

  private contextOf(name: string): unknown {
    const { toolsContext, experimental_context } = this.settings;
    const { major } = this.run;
    return major === 4 ? undefined : this.link(major >= 7 ? toolsContext?.[name] : experimental_context);
  }

  /** The contexts, as the callbacks of a step get them. */
  private shared(): object {
    const { tools = {}, experimental_context, runtimeContext } = this.settings;
    if (this.run.major < 6) return {};
    if (this.run.major === 6) return { experimental_context: this.link(experimental_context) };
    const toolsContext = Object.fromEntries(Object.keys(tools).map((name) => [name, this.contextOf(name)]));
    return { toolsContext, runtimeContext: this.link(runtimeContext) ?? {} };
  }

  private messages(): ModelMessage[] {
    const [{ prepared }, { transcript }] = [this, this.run];
    const [input, responses] = [transcript.input(), transcript.responses()];
    if (prepared?.inputs !== input.length) return [...input, ...responses];
    return [...prepared.messages, ...responses.slice(prepared.responses)];
  }

  /** What `prepareStep` changes for a step that offers the tool: the next of this turn, or the first of a new one. */
  private async offering(name: string): Promise<Settings | undefined> {
    const { settings } = this;
    const { contexts, transcript, major } = this.run;
    contexts.refresh();
    const prepare = settings.prepareStep ?? settings.experimental_prepareStep;
    for (const steps of this.steps.length > 0 && prepare ? [this.steps, []] : [this.steps]) {
      const step = {
        steps,
        stepNumber: steps.length,
        model: settings.model,
        ...(major === 4 ? { maxSteps: settings.maxSteps ?? 1 } : { messages: this.messages() }),
        ...(major >= 7 && { initialMessages: transcript.input(), responseMessages: transcript.responses() }),
      };
      const changes = (await prepare?.({ ...step, ...this.shared() })) ?? {};
      const active =
        major === 4
          ? (changes.experimental_activeTools ?? settings.experimental_activeTools)
          : (changes.activeTools ?? settings.activeTools ?? settings.experimental_activeTools);
      if (active?.includes(name) ?? true) return changes;
    }
    return undefined;
  }

  private async call(toolName: string, tool: Tool, args: JsonObject): Promise<unknown> {
    const { host, contexts, transcript, major } = this.run;
    this.underWay++;
    transcript.voice(args);
    const changes = await this.offering(toolName);
    if (major >= 7 && changes?.messages) {
      const [inputs, responses] = [transcript.input().length, transcript.responses().length];
      this.prepared = { messages: changes.messages, inputs, responses };
    }
    for (const key of Object.keys(this.shared()))
      if (changes?.[key]) this.settings = { ...this.settings, [key]: changes[key] };
    const input = await parse(tool.inputSchema ?? tool.parameters, args);
    const toolCall: ToolCall = { type: 'tool-call', toolCallId: `call_${this.steps.length + 1}`, toolName, input };
    const source = this.contextOf(toolName);
    const context = await parse(major >= 7 ? tool.contextSchema : undefined, source).catch((error: unknown) => {
      throw new Error(
        `${messageOf(error).replace('schema refuses the arguments', 'contextSchema refuses the session')}`,
      );
    });
    const before = context === source ? undefined : Object.entries(Object(context)).map(([k, v]) => [k, textOf(v)]);
    const speech = (listener.speech = new Speech(host.context.send));
    const options = {
      toolCallId: toolCall.toolCallId,
      messages: messagesIn(major, this.messages()),
      ...(major > 4 && { [major >= 7 ? 'context' : 'experimental_context']: context }),
    };
    await tool.onInputAvailable?.({ input, ...options });
    const denial = await this.denial(tool, toolCall, options, context);
    if (denial) {
      this.underWay--;
      transcript.called(toolName, input, denial);
      return denial;
    }
    // The app gets the arguments of a tool that has no `execute`.
    if (!tool.execute) return this.finish(toolCall).then(() => input);
    const output = await finalValue(tool.execute(input, options), (value) => speech.value(value));
    if (before) this.discardChanges(Object.fromEntries(before), Object(context), Object(source));
    await this.finish(toolCall, { output }, await this.forModel(tool, toolCall, output));
    speech.flush();
    contexts.prune();
    return output;
  }

  private async forModel(tool: Tool, { toolCallId, input }: ToolCall, output: unknown): Promise<Output> {
    const { major } = this.run;
    if (major === 4) return outputOf(tool.experimental_toToolResultContent?.(output) ?? output);
    const shaped = await tool.toModelOutput?.(major === 5 ? output : { toolCallId, input, output });
    return (shaped as Output | undefined) ?? outputOf(output);
  }

  /** With a `contextSchema` the tool has a parsed copy. */
  private discardChanges(before: State, copy: State, source: State): void {
    for (const [key, value] of Object.entries(copy)) {
      const text = textOf(value);
      if (text !== before[key] && text !== textOf(source[key])) this.run.host.discard(key);
    }
  }

  /** A person's approval counts as given. The app's own refusal stands. */
  private async denial(
    tool: Tool,
    toolCall: ToolCall,
    options: object,
    toolContext: unknown,
  ): Promise<Output | undefined> {
    const { toolApproval, tools } = this.settings;
    const rule = typeof toolApproval === 'function' ? undefined : toolApproval?.[toolCall.toolName];
    let status = rule;
    if (typeof toolApproval === 'function')
      status = await toolApproval({ toolCall, tools, messages: this.messages(), ...this.shared() });
    else if (typeof rule === 'function')
      status = await rule(toolCall.input, { ...options, ...this.shared(), toolContext });
    else if (!rule && typeof tool.needsApproval === 'function') await tool.needsApproval(toolCall.input, options);
    const { type = status, reason } = Object(status) as State;
    return type === 'denied' ? { type: 'execution-denied', reason } : undefined;
  }

  /** Ends a call, and with the reply's last one the step. Apps often save a tool's result in these callbacks. */
  private async finish(toolCall: ToolCall, result?: { output: unknown }, forModel?: Output): Promise<void> {
    const { settings } = this;
    const { transcript, major } = this.run;
    // Until version 7, a step's response also has the messages of the turn's earlier steps.
    const messages = [...(major < 7 ? transcript.responses() : []), ...messagesOf(toolCall, forModel)];
    const calls = callsIn(major, toolCall, result);
    const step = {
      stepNumber: this.steps.length,
      text: '',
      ...calls,
      finishReason: 'tool-calls',
      usage: NO_USAGE,
      response: { messages: messagesIn(major, messages) },
      ...this.shared(),
    };
    this.steps.push(step);
    transcript.called(toolCall.toolName, toolCall.input, forModel);
    const afterTool = result && major >= 6 && (settings.onToolExecutionEnd ?? settings.experimental_onToolCallFinish);
    const ended = { ...step, ...result, toolCall, toolOutput: calls.toolResults[0], success: true };
    this.ended.push(calls);
    const reply = --this.underWay === 0 ? this.ended.splice(0) : undefined;
    const whole = Object.keys(calls).map((list) => [list, reply?.flatMap((each) => each[list])]);
    for (const [callback, event] of [
      [afterTool, { ...ended, toolContext: this.contextOf(toolCall.toolName) }],
      [
        reply && ((major >= 7 && settings.onStepEnd) || settings.onStepFinish),
        { ...step, ...Object.fromEntries(whole) },
      ],
    ]) {
      try {
        if (typeof callback === 'function') await callback(event);
      } catch {
        // The SDK goes on too, and the callback may want a part of the model's reply that no run has.
      }
    }
  }
}
