import type { JsonObject } from '../../model/json.js';

export const CORE = ['@openai/agents', '@openai/agents-core'];
export const REALTIME = ['@openai/agents/realtime', '@openai/agents-realtime'];

export interface RunContext {
  context: Record<string, unknown>;
}

export interface FunctionTool {
  type: string;
  name: string;
  parameters: JsonObject;
  timeoutMs?: number;
  isEnabled?(runContext: object, agent?: Agent): Promise<boolean>;
  invoke(runContext: object, input: string, details: object): Promise<unknown>;
}

/** A message, a call or a result, as a model is given it. */
export interface Item {
  type?: string;
  role?: string;
  name?: string;
  callId?: string;
  status?: string;
  content?: unknown;
  arguments?: string;
  output?: unknown;
}

/** What an input filter is given, and returns. */
export interface HandoffInput {
  inputHistory: string | Item[];
  preHandoffItems: { rawItem: Item }[];
  newItems: { rawItem: Item }[];
}

export interface Handoff {
  toolName: string;
  inputJsonSchema: JsonObject;
  agent: Agent;
  inputFilter?(input: HandoffInput): HandoffInput;
  isEnabled?(options: { runContext: object; agent: Agent }): Promise<boolean>;
  onInvokeHandoff(runContext: object, input: string): Promise<Agent>;
}

export interface Guarded {
  inputGuardrails?: { name: string }[];
  outputGuardrails?: { name: string }[];
}

export interface Agent extends Guarded {
  name: string;
  model?: string | object;
  tools: FunctionTool[];
  handoffs: (Agent | Handoff)[];
  toolUseBehavior?: string | { stopAtToolNames?: string[] };
  getSystemPrompt(runContext: object): Promise<string | undefined>;
  /** A prompt that is stored at OpenAI, and filled with these variables there. */
  getPrompt?(runContext: object): Promise<{ variables?: object } | undefined>;
  emit?(event: string, ...args: unknown[]): unknown;
}

type RunItem = new (item: Item, agent?: Agent, output?: unknown) => { rawItem: Item };

/** The realtime entry has none of this. */
export interface Sdk {
  RunContext: new (state: object) => RunContext;
  Agent: new (options: object) => Agent & { on(event: string, listener: (...args: unknown[]) => void): void };
  Runner: new (options: object) => { run(agent: Agent, input: string | Item[], options: object): Promise<unknown> };
  Usage: new () => object;
  RunMessageOutputItem: RunItem;
  RunToolCallItem: RunItem;
  RunToolCallOutputItem: RunItem;
  handoff(agent: Agent): Handoff;
}

export const isTool = (value: object): value is FunctionTool =>
  'invoke' in value && 'type' in value && value.type === 'function';
export const isHandoff = (value: object): value is Handoff => 'onInvokeHandoff' in value;
export const isAgent = (value: object): value is Agent => 'getAllTools' in value;
