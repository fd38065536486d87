import { listOf } from '../../json/lists.js';
import { isObject } from '../../json/values.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { State } from '../shared/suppose.js';

export type Callback = (argument: object) => unknown;

export interface Tool {
  name: string;
  parameters?: unknown;
  /** The agent behind an `AgentTool`. */
  agent?: Agent;
  execute?(...args: unknown[]): unknown;
  _getDeclaration(): { parameters?: Json; parametersJsonSchema?: Json } | undefined;
  runAsync(request: { args: JsonObject; toolContext: Context }): Promise<unknown>;
}

export interface Toolset {
  toolFilter?: unknown;
  getTools(context: object): Promise<Tool[]>;
}

export interface Content {
  role?: string;
  parts?: {
    text?: string;
    functionCall?: { id?: string; name: string; args?: object };
    functionResponse?: { id?: string; name: string; response?: object };
  }[];
}

export interface Event {
  content?: Content;
  actions: Context['actions'];
  errorMessage?: string;
  isCompacted?: boolean;
}

export interface Agent {
  name: string;
  parentAgent?: Agent;
  rootAgent: Agent;
  subAgents: Agent[];
  /** Only an `LlmAgent` has tools. */
  tools?: (Tool | Toolset)[];
  disallowTransferToParent?: boolean;
  disallowTransferToPeers?: boolean;
  beforeAgentCallback?: Callback | Callback[];
  beforeToolCallback?: Callback | Callback[];
  afterToolCallback?: Callback | Callback[];
  model?: string | { model: string };
  inputSchema?: unknown;
  outputSchema?: unknown;
  requestProcessors?: { compactors?: object[] }[];
  findAgent(name: string): Agent | undefined;
  runAsync(invocation: Invocation): AsyncIterable<Event>;
  /** The agent's work, without `beforeAgentCallback`. */
  runAsyncImpl(invocationContext: object): AsyncIterable<Event>;
}

interface SavedSession {
  id: string;
  appName: string;
  userId: string;
  state: State;
  events: Event[];
}

export interface SessionService {
  getSession(ids: { sessionId: string } & State): Promise<SavedSession | undefined>;
  appendEvent(request: { session: SavedSession; event: Event }): Promise<unknown>;
}

/** An `InvocationContext`. */
export interface Invocation {
  invocationId: string;
  agent: Agent;
  session: SavedSession;
  userContent?: Content;
  sessionService: SessionService;
  pluginManager: Plugins;
}

export interface Context {
  state: object;
  invocationContext: Invocation;
  actions: {
    stateDelta: State;
    transferToAgent?: string;
    requestedToolConfirmations: Record<string, { payload?: unknown }>;
  };
}

type Plugins = Record<'runBeforeToolCallback' | 'runAfterToolCallback' | 'runOnToolErrorCallback', Callback>;

export interface Runner {
  appName: string;
  agent: Agent;
  pluginManager: Plugins;
  artifactService?: object;
  memoryService?: object;
  sessionService: SessionService;
}

export interface App {
  rootAgent: Agent;
  plugins?: object[];
}

export interface Sdk {
  Context?: new (options: object) => Context;
  /** What tools were given before `Context`. */
  ToolContext: new (options: object) => Context;
  InvocationContext: new (options: object) => object;
  InMemoryRunner: new (options: object) => Runner;
  LlmAgent: new (options: object) => Agent;
  BaseLlm: new (options: { model: string }) => object;
  InMemorySessionService: new () => SessionService;
  createEvent(event: object): Event;
  createEventActions(actions?: object): Context['actions'];
}

export const isTool = (value: object): value is Tool => '_getDeclaration' in value;
export const isAgentTool = (tool: Tool): boolean => Symbol.for('google.adk.agentTool') in tool;
export const isToolset = (value: object): value is Toolset => 'getTools' in value && 'isToolSelected' in value;
export const isAgent = (value: object): value is Agent => 'subAgents' in value && 'findAgent' in value;
export const isRunner = (value: object): value is Runner => 'pluginManager' in value && 'runAsync' in value;
export const isApp = (value: object): value is App => Symbol.for('google.adk.app') in value;

/** Gemini's schemas spell their types in capitals. */
export function fromGemini(schema: Json): Json {
  if (Array.isArray(schema)) return schema.map(fromGemini);
  if (!isObject(schema)) return schema;
  const isType = (key: string, value: Json): boolean => key === 'type' && typeof value === 'string';
  return Object.fromEntries(
    Object.entries(schema).map(([key, value]) => [
      key,
      isType(key, value) ? String(value).toLowerCase() : fromGemini(value),
    ]),
  );
}

/** The first answer that one of these callbacks gives. */
export async function firstAnswer(callbacks: Callback | Callback[] | undefined, argument: object): Promise<unknown> {
  for (const callback of listOf(callbacks)) {
    const answer = await callback(argument);
    if (answer) return answer;
  }
  return undefined;
}
