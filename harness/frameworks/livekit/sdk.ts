import type { EventEmitter } from 'node:events';

/** The parts of `@livekit/agents` that a run uses. Names with an underscore are the SDK's own internals. */
export interface Sdk {
  voice: {
    Agent: (new (options?: object) => Agent) & { default: { llmNode(agent: Agent, chat: Chat): unknown } };
    AgentTask?: new (options?: object) => Task;
    AgentSession: new (options?: object) => Session;
    RunContext: new (session: Session, speech: object, call: object) => object;
    StopResponse: new () => Error;
  };
  llm: {
    ToolError: new () => Error;
    ChatMessage: { create(fields: object): ChatItem };
    AgentConfigUpdate?: new (fields: object) => object;
    AgentHandoffItem?: new (fields: object) => object;
    FunctionCall: { create(fields: object): object };
    FunctionCallOutput: { create(fields: object): object };
  };
  initializeLogger(options: object): void;
  runWithJobContext?<T>(job: object, work: () => T): T;
}

export interface Tool {
  name?: string;
  parameters: unknown;
  execute(args: unknown, options: object): unknown;
}

export interface ChatItem {
  type: string;
  id?: string;
  callId?: string;
  createdAt?: number;
  role?: string;
  textContent?: string;
  name?: string;
  args?: string;
  output?: string;
}

export interface Chat {
  items: ChatItem[];
  copy(): Chat;
  addMessage(message: { role: string; content: string }): ChatItem;
  insert(items: object | object[]): void;
}

export interface ToolHolder {
  toolCtx?: { functionTools?: object; toolsets?: Toolset[] };
}

interface Toolset {
  setup?(context: object): Promise<void>;
  _setTools(tools: unknown[]): void;
}

export interface Agent extends ToolHolder {
  id?: string;
  name?: unknown;
  instructions: unknown;
  _chatCtx: Chat;
  _tts?: unknown;
  llmNode(chat: Chat, tools: unknown, settings: object): Promise<AsyncIterable<unknown> | null>;
  onEnter(): unknown;
  onExit(): unknown;
}

export interface Task extends Agent {
  future: { done: boolean; await: Promise<unknown> };
  _summarizeChatCtx?: boolean;
  _preserveFunctionCallHistory?: boolean;
  _chatCtx: Chat & { merge(other: Chat, options: object): Chat };
}

export interface Session extends EventEmitter, ToolHolder {
  userData: unknown;
  _userData: unknown;
  history: Chat;
  tts?: unknown;
  output: { audio: unknown; audioEnabled: boolean };
}

export const isAgent = (value: object): value is Agent => 'getActivityOrThrow' in value;

/** The SDK marks its values with symbols that it does not export. */
export function isMarked(value: unknown, mark: 'function_tool' | 'handoff'): boolean {
  return Object.getOwnPropertySymbols(Object(value)).some(({ description }) => description === mark);
}

/** Early versions keep the tools in a plain map. */
export function toolsOf({ toolCtx }: ToolHolder): Map<string, Tool> {
  const entries = Object.entries(toolCtx?.functionTools ?? toolCtx ?? {}) as [string, Tool][];
  return new Map(entries.filter(([, tool]) => isMarked(tool, 'function_tool')));
}
