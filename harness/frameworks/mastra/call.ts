import { isObject } from '../../json/values.js';
import type { Host } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { unlessRefused } from '../ai-sdk/models.js';
import { finalValue, parse } from '../ai-sdk/sdk.js';
import { Speech } from '../ai-sdk/speech.js';
import { listener } from '../ai-sdk/watch.js';
import { CALL_ID, type Conversation, type Readers } from './conversation.js';
import { isOwnTool, type Agent, type Mastra, type Options, type RequestContext, type Tool } from './sdk.js';
import { settingsOf } from './watch.js';

/** What a tool is called with, beside its arguments. */
export interface Caller {
  host: Host;
  conversation: Conversation;
  isEarly: boolean;
  requestContext: RequestContext;
  mastra?: Mastra;
  agent?: Agent;
  options: Options;
  readers?: Readers;
  /** What each tool that is waiting for a person suspended with. */
  suspended: Map<string, unknown>;
}

function writerFor(speech: Speech): object {
  const write = async (value: unknown): Promise<void> => {
    if (isObject(value) && value.type === 'text-delta') speech.part({ ...value, ...Object(value.payload) });
    else speech.value(value);
  };
  return Object.assign(new WritableStream({ write }), { write, custom: async (part: unknown) => speech.part(part) });
}

/** Mastra gives the model a refusal by one of the tool's schemas as if it were a result. */
function throwIfRefused(output: unknown): void {
  if (!isObject(output) || output.error !== true || !('validationErrors' in output)) return;
  // What follows repeats the values, which may be secret.
  const [cause = ''] = String(output.message).split(/\n+(?:Provided|Returned) /);
  throw new Error(cause.replace(/\s+/g, ' '));
}

async function run(toolName: string, tool: Tool, given: JsonObject, caller: Caller): Promise<unknown> {
  const { host, requestContext, agent, options, suspended, readers, isEarly } = caller;
  const { resumeData, ...rest } = given;
  const args = suspended.has(toolName) ? rest : given;
  // The app gets the arguments of a tool that has no `execute`.
  if (!tool.execute) return parse(tool.inputSchema ?? tool.parameters, args);
  const speech = (listener.speech = new Speech(host.context.send));
  const { thread = options.threadId ?? 'thread-1', resource = options.resourceId ?? 'user-1' } = options.memory ?? {};
  const ids = {
    threadId:
      requestContext.registry.get('mastra__threadId') ?? host.idOf(typeof thread === 'string' ? thread : thread.id),
    resourceId: requestContext.registry.get('mastra__resourceId') ?? host.idOf(resource),
  };
  const call = {
    toolCallId: CALL_ID,
    ...(isEarly ? { messages: readers?.messages } : { agentId: agent?.id ?? '', ...readers, ...ids }),
    ...(suspended.has(toolName) && resumeData !== undefined && { resumeData, suspendPayload: suspended.get(toolName) }),
    suspend: async (payload: unknown) => void suspended.set(toolName, payload),
  };
  suspended.delete(toolName);
  const context = {
    mastra: agent?.getMastraInstance?.() ?? caller.mastra,
    memory:
      agent &&
      ((await agent.getMemory?.({ requestContext, runtimeContext: requestContext })) ?? settingsOf.get(agent)?.memory),
    runId: host.idOf('run-1'),
    writer: writerFor(speech),
    ...(isEarly ? { runtimeContext: requestContext, ...ids } : { requestContext, agent: call }),
  };
  const execute = async (): Promise<unknown> => {
    if (isOwnTool(tool))
      return isEarly ? tool.execute!({ context: args, ...context }, call) : tool.execute!(args, context);
    const input = await parse(tool.inputSchema ?? tool.parameters, args);
    return tool.execute!(input, isEarly ? call : { ...call, ...context });
  };
  const hooks = { ...agent?.getConfiguredToolHooks?.(), ...options.hooks };
  const event = { toolName, input: args, context, metadata: { agentId: agent?.id, agentName: agent?.name } };
  const verdict = await hooks.beforeToolCall?.(event);
  if (verdict?.proceed === false) return verdict.output;
  const output = await finalValue(await execute(), (value) => speech.value(value));
  throwIfRefused(output);
  await hooks.afterToolCall?.({ ...event, output });
  speech.flush();
  return suspended.has(toolName) ? suspended.get(toolName) : output;
}

/** Does what an agent does with one of its model's calls. */
export const callTool: typeof run = (...args) => unlessRefused(() => run(...args));
