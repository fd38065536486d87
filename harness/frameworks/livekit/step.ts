import type { Host } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { argumentsFor } from './arguments.js';
import type { Call } from './call.js';
import { isMarked, type Agent, type ChatItem, type Sdk, type Tool } from './sdk.js';
import { played } from './speech.js';
import { endsInSay } from './unsaid.js';

interface Use {
  host: Host;
  name: string;
  tool: Tool;
  args: JsonObject;
  callId: string;
}

function lineOf({ type, role, textContent, name, args, output }: ChatItem): string[] {
  if (type === 'message') return [`${role}: ${textContent ?? ''}`];
  return type.startsWith('function_call') ? [`${name}: ${args ?? output}`] : [];
}

/** What an agent's model is given. */
function viewOf({ instructions, _chatCtx }: Agent): object {
  return { instructions: String(instructions), history: _chatCtx.items.flatMap(lineOf) };
}

/** The tool's outcome as the loop reads it. An error that the loop would hide is thrown, unless it is `say`'s. */
async function outcomeOf(sdk: Sdk, host: Host, execute: () => unknown): Promise<{ value?: unknown; refusal?: string }> {
  try {
    const value = await execute();
    if (value instanceof Error) throw value;
    return { value };
  } catch (error) {
    if (error instanceof sdk.llm.ToolError) return { refusal: error.message };
    if (error instanceof sdk.voice.StopResponse) return {};
    if (!endsInSay(error)) throw error;
    host.step().raised = true;
    return { refusal: 'An internal error occurred' };
  }
}

/** Runs the tool, logs it in the conversation, and makes the handoff that it returns. */
async function execute(sdk: Sdk, call: Call, { name, tool, callId, ...use }: Use, args: unknown): Promise<unknown> {
  const [session, agent] = [call.session!, call.current];
  const request = sdk.llm.FunctionCall.create({ callId, name, args: JSON.stringify(use.args) });
  const ctx = new sdk.voice.RunContext(session, played(), request);
  const options = { ctx, toolCallId: callId, abortSignal: new AbortController().signal };
  const log = (items: object[]): void => [session.history, agent?._chatCtx].forEach((chat) => chat?.insert(items));
  const { receivers } = call;
  const waiting: Agent[] = [];
  log([request]);
  if (receivers) call.waiting = waiting;
  const { value, refusal } = await outcomeOf(sdk, use.host, () => tool.execute(args, options));
  call.waiting = undefined;
  const handoff = isMarked(value, 'handoff') ? (value as { agent: Agent; returns?: unknown }) : undefined;
  const result = handoff ? handoff.returns : value;
  const output = refusal ?? JSON.stringify(result, (_, part) => (typeof part === 'bigint' ? `${part}` : part)) ?? '';
  const reply = sdk.llm.FunctionCallOutput.create({ callId, name, output, isError: refusal !== undefined });
  log([reply]);
  receivers?.onResult(output);
  const event = { type: 'function_tools_executed', functionCalls: [request], functionCallOutputs: [reply] };
  session.emit(event.type, { ...event, createdAt: Date.now() });
  for (const next of waiting) await call.enter(next);
  if (handoff) await call.enter(handoff.agent);
  return refusal === undefined ? result : { error: refusal };
}

/** Calls a tool. Where it passes the customer on, the result also has what the receiver is given. */
export async function takeStep(sdk: Sdk, call: Call, use: Use): Promise<unknown> {
  const args = await argumentsFor(use.tool, use.args);
  call.briefing = call.receiver = undefined;
  call.sync();
  call.receivers?.beginStep();
  if (call.receivers) call.receivers.voice(use.args);
  else call.talk!.voiceValues(use.args);
  let result: unknown;
  call.work.start(async () => (result = await execute(sdk, call, use, args)));
  await call.work.rest().finally(() => call.sync());
  call.unsaid.report(use.host);
  // The tool may still be waiting for a task.
  call.waiting = undefined;
  if (call.receivers) return call.receivers.report().then(() => result);
  if (call.briefing !== undefined) return { returns: result, receiver: { instructions: call.briefing } };
  return call.receiver ? { returns: result, receiver: viewOf(call.receiver) } : result;
}
