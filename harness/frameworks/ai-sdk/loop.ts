import type { Host, LiveTool } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { messageOf } from '../../text/messages.js';
import type { State } from '../shared/suppose.js';
import type { Contexts } from './contexts.js';
import { unlessRefused } from './models.js';
import { describing, finalValue, parse, type Settings, type Tool } from './sdk.js';
import { Speech } from './speech.js';
import { listener } from './watch.js';

export interface Run {
  host: Host;
  contexts: Contexts;
  /** Version 7 gives each tool its own `context`, where 6 gives them all one `experimental_context`. */
  isVersion7: boolean;
}

interface ToolCall {
  type: 'tool-call';
  toolCallId: string;
  toolName: string;
  input: unknown;
}

const textOf = (value: unknown): string | undefined => {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
};

/** What one `generateText` or `streamText` call does between the model's replies. */
export class Loop {
  private readonly steps: object[] = [];
  private readonly messages: object[] = [{ role: 'user', content: 'Hello' }];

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
    return this.link(this.run.isVersion7 ? toolsContext?.[name] : experimental_context);
  }

  /** The contexts, as the callbacks of a step get them. */
  private shared(): object {
    const { tools = {}, experimental_context, runtimeContext } = this.settings;
    if (!this.run.isVersion7) return { experimental_context: this.link(experimental_context) };
    const toolsContext = Object.fromEntries(Object.keys(tools).map((name) => [name, this.contextOf(name)]));
    return { toolsContext, runtimeContext: this.link(runtimeContext) ?? {} };
  }

  /** What `prepareStep` changes for a step that offers the tool: the next of this turn, or the first of a new one. */
  private async offering(name: string): Promise<Settings | undefined> {
    const { settings, messages } = this;
    this.run.contexts.refresh();
    for (const steps of this.steps.length > 0 && settings.prepareStep ? [this.steps, []] : [this.steps]) {
      const step = { steps, stepNumber: steps.length, model: settings.model, messages, initialMessages: messages };
      const changes = (await settings.prepareStep?.({ ...step, responseMessages: [], ...this.shared() })) ?? {};
      const active = changes.activeTools ?? settings.activeTools ?? settings.experimental_activeTools;
      if (active?.includes(name) ?? true) return changes;
    }
    return undefined;
  }

  private async call(toolName: string, tool: Tool, args: JsonObject): Promise<unknown> {
    const { host, contexts, isVersion7 } = this.run;
    const changes = await this.offering(toolName);
    for (const key of ['experimental_context', 'toolsContext', 'runtimeContext'])
      if (changes?.[key]) this.settings = { ...this.settings, [key]: changes[key] };
    const input = await parse(tool.inputSchema ?? tool.parameters, args);
    const toolCall: ToolCall = { type: 'tool-call', toolCallId: `call_${this.steps.length + 1}`, toolName, input };
    const source = this.contextOf(toolName);
    const context = await parse(isVersion7 ? tool.contextSchema : undefined, source).catch((error: unknown) => {
      throw new Error(
        `${messageOf(error).replace('schema refuses the arguments', 'contextSchema refuses the session')}`,
      );
    });
    const before = context === source ? undefined : Object.entries(Object(context)).map(([k, v]) => [k, textOf(v)]);
    const speech = (listener.speech = new Speech(host.context.send));
    const options = {
      toolCallId: toolCall.toolCallId,
      messages: [...this.messages],
      [isVersion7 ? 'context' : 'experimental_context']: context,
    };
    await tool.onInputAvailable?.({ input, ...options });
    const denial = await this.denial(tool, toolCall, options, context);
    if (denial) return denial;
    // The app gets the arguments of a tool that has no `execute`.
    if (!tool.execute) return this.finish(toolCall, undefined).then(() => input);
    const output = await finalValue(tool.execute(input, options), (value) => speech.value(value));
    if (before) this.discardChanges(Object.fromEntries(before), Object(context), Object(source));
    await this.finish(toolCall, { output });
    speech.flush();
    contexts.prune();
    return output;
  }

  /** With a `contextSchema` the tool has a parsed copy. */
  private discardChanges(before: State, copy: State, source: State): void {
    for (const [key, value] of Object.entries(copy)) {
      const text = textOf(value);
      if (text !== before[key] && text !== textOf(source[key])) this.run.host.discard(key);
    }
  }

  /** A person's approval counts as given. The app's own refusal stands. */
  private async denial(tool: Tool, toolCall: ToolCall, options: object, toolContext: unknown): Promise<unknown> {
    const { toolApproval, tools } = this.settings;
    const rule = typeof toolApproval === 'function' ? undefined : toolApproval?.[toolCall.toolName];
    let status = rule;
    if (typeof toolApproval === 'function')
      status = await toolApproval({ toolCall, tools, messages: this.messages, ...this.shared() });
    else if (typeof rule === 'function')
      status = await rule(toolCall.input, { ...options, ...this.shared(), toolContext });
    else if (!rule && typeof tool.needsApproval === 'function') await tool.needsApproval(toolCall.input, options);
    const { type = status, reason } = Object(status) as State;
    return type === 'denied' ? { type: 'execution-denied', reason } : undefined;
  }

  /** Ends the step. Apps often save a tool's result in these callbacks. */
  private async finish(toolCall: ToolCall, result: { output: unknown } | undefined): Promise<void> {
    const { settings } = this;
    const toolResults = result ? [{ ...toolCall, type: 'tool-result', ...result }] : [];
    const messages = [
      { role: 'assistant', content: [toolCall] },
      ...toolResults.map((part) => ({
        role: 'tool',
        content: [{ ...part, output: { type: 'json', value: part.output } }],
      })),
    ];
    const step = {
      stepNumber: this.steps.length,
      text: '',
      content: [toolCall, ...toolResults],
      toolCalls: [toolCall],
      toolResults,
      staticToolCalls: [toolCall],
      staticToolResults: toolResults,
      dynamicToolCalls: [],
      dynamicToolResults: [],
      finishReason: 'tool-calls',
      usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 },
      response: { messages },
      ...this.shared(),
    };
    this.steps.push(step);
    this.messages.push(...messages);
    const afterTool = result && (settings.onToolExecutionEnd ?? settings.experimental_onToolCallFinish);
    const ended = { ...step, ...result, toolCall, toolOutput: toolResults[0], success: true };
    for (const [callback, event] of [
      [afterTool, { ...ended, toolContext: this.contextOf(toolCall.toolName) }],
      [settings.onStepEnd ?? settings.onStepFinish, step],
    ]) {
      try {
        if (typeof callback === 'function') await callback(event);
      } catch {
        // The SDK goes on too, and the callback may want a part of the model's reply that no run has.
      }
    }
  }
}
