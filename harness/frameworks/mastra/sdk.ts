import type { Tool as AiTool } from '../ai-sdk/sdk.js';

type Callback = (...args: unknown[]) => unknown;

export interface RequestContext {
  registry: Map<string, unknown>;
}

export interface Tool extends AiTool {
  id?: string;
  requireApproval?: boolean | Callback;
}

type Tools = Record<string, Tool | undefined>;

interface Hooks {
  beforeToolCall?(call: object): Promise<{ proceed?: boolean; output?: unknown } | undefined>;
  afterToolCall?: Callback;
}

/** The options of `agent.generate` and `agent.stream`. */
export interface Options {
  requestContext?: RequestContext;
  /** Its name before version 1. */
  runtimeContext?: RequestContext;
  toolsets?: Record<string, Tools>;
  clientTools?: Tools;
  activeTools?: string[];
  hooks?: Hooks;
  delegation?: { messageFilter?: unknown };
  instructions?: unknown;
  system?: unknown;
  context?: unknown[];
  model?: object;
  memory?: { thread?: string | { id: string }; resource?: string };
  /** How `memory` names them before version 1. */
  threadId?: string;
  resourceId?: string;
  structuredOutput?: { schema?: unknown };
}

/** Before version 1, each `list` was a `get`. */
export interface Agent {
  id?: string;
  name: string;
  generate(messages: unknown, options: object): Promise<unknown>;
  listTools?(options: Options): Promise<Tools>;
  getTools?(options: Options): Tools | Promise<Tools>;
  listAgents?(options: Options): Record<string, Agent> | Promise<Record<string, Agent>>;
  getDefaultOptions?(options: Options): Options | Promise<Options>;
  getConfiguredToolHooks?(): Hooks | undefined;
  getMastraInstance?(): Mastra | undefined;
  getMemory?(options: Options): Promise<unknown>;
}

export interface Mastra {
  listAgents?(): Record<string, Agent>;
  getAgents?(): Record<string, Agent>;
}

export const isAgent = (value: object): value is Agent => 'getInstructions' in value && 'generate' in value;
export const isMastra = (value: object): value is Mastra => 'getAgent' in value && 'getWorkflow' in value;
export const isRequestContext = (value: object): value is RequestContext =>
  'registry' in value && value.registry instanceof Map && 'set' in value;

/** An agent also takes the AI SDK's tools, which are plain objects. */
export const isOwnTool = (tool: Tool): boolean =>
  Symbol.for('mastra.core.tool.Tool') in tool || Object.getPrototypeOf(tool) !== Object.prototype;

export const isTool = (value: object): value is Tool =>
  'inputSchema' in value && 'description' in value && !('createRun' in value) && !('component' in value);
