import { listOf } from '../../../json/lists.js';
import { isObject, unwrap } from '../../../json/values.js';
import type { Json, JsonObject } from '../../../model/json.js';
import type { LogEntry, LogReader, ReadMessages, Span } from '../../../model/log.js';
import { addResult, markFailed, objectsIn, resultIn, stringOf } from '../../shared/messages.js';

const NO_OBSERVATIONS =
  'is a Langfuse trace without its observations, which hold its tool calls and are in GET /api/public/v2/observations';
const NO_MESSAGES =
  'is a Langfuse observation without its input and output, which the API gives for fields=core,basic,io';
const CUT_SHORT = 'has messages that are not valid JSON, as when a limit on their size cuts them short';
const TYPES = /^(GENERATION|TOOL|SPAN|AGENT|CHAIN|EVENT|RETRIEVER|EVALUATOR|EMBEDDING|GUARDRAIL)$/;

/** An export to storage has times in UTC with no zone, and its fields in snake case. */
function timeOf(saved: Json | undefined): number {
  return Date.parse(stringOf(saved)?.replace(/^(\S+) ([\d:.]+)$/, '$1T$2Z') ?? '') || 0;
}

/** The API may give an input or an output as JSON in a string, and a text as such a string too. */
function opened(saved: Json | undefined): Json {
  const value = unwrap(saved ?? null);
  if (typeof value !== 'string' || !value.startsWith('"')) return value;
  const quoted = unwrap(`[${value}]`);
  return Array.isArray(quoted) && quoted.length === 1 ? unwrap(quoted[0]!) : value;
}

/** What Langfuse's own integrations change in a list of messages, undone. */
function asSent(messages: Json[]): Json[] {
  const callsIn = ({ tool_calls: calls, additional_kwargs: more }: JsonObject): Json | undefined =>
    calls ?? (isObject(more) ? more.tool_calls : undefined);
  const called = objectsIn(messages)
    .flatMap((message) => objectsIn(callsIn(message)))
    .map((call) => (isObject(call.function) ? call.function : call).name);
  return messages.flatMap((message) => {
    if (!isObject(message) || message.role === undefined) return [message];
    const { role, content } = message;
    // The tools that the model was offered are listed as messages.
    if (role === 'tool' && !message.tool_call_id && isObject(content) && (content.function ?? content.input_schema))
      return [];
    // A LangChain tool's message has the tool's name for its role.
    if (called.includes(role)) return { ...message, role: 'tool', name: role };
    return { ...message, tool_calls: callsIn(message) ?? null };
  });
}

/** An input or an output is in the form of whichever SDK made the call, or is only a text. */
function messagesIn(saved: Json | undefined, role: string, readAll: ReadMessages): LogEntry[] | undefined {
  const value = opened(saved);
  if (value === null) return undefined;
  if (typeof value === 'string')
    return /^\s*(\[\s*)?\{\s*"/.test(value)
      ? [{ kind: 'unread', cause: CUT_SHORT }]
      : readAll([{ role, content: value }]);
  if (isObject(value) && value.role === undefined && value.type === undefined) {
    const inner =
      value.messages ?? value.contents ?? value.input ?? value.output ?? objectsIn(value.choices)[0]?.message;
    if (inner !== undefined) return messagesIn(inner, role, readAll);
    if (value.content !== undefined || value.tool_calls) return readAll([{ ...value, role }]);
  }
  const messages = listOf(value);
  const isParts = messages.some(
    (part) => isObject(part) && !part.role && /^(text|tool_use|tool-call)$/.test(String(part.type)),
  );
  return readAll(isParts ? [{ role, content: messages }] : asSent(messages));
}

function resultOf({ name, input, output, level }: JsonObject): LogEntry[] {
  const entries: LogEntry[] = [];
  const value = opened(output);
  // LangChain hands over the tool's whole message.
  const message = isObject(value) && isObject(value.kwargs) ? value.kwargs : value;
  const own = isObject(message) && message.tool_call_id !== undefined ? message : { content: value };
  const tool = stringOf(name)?.replace(/^(execute_tool|ai\.toolCall) /, '');
  addResult(entries, own.tool_call_id, tool, resultIn(own.content), opened(input) ?? undefined);
  if (level === 'ERROR' || own.status === 'error') markFailed(entries);
  return entries;
}

function turnOf({ input, output }: JsonObject, readAll: ReadMessages): Pick<Span, 'input' | 'output'> {
  return { input: messagesIn(input, 'user', readAll), output: messagesIn(output, 'assistant', readAll) };
}

function spanOf(observation: JsonObject, trace: string, readAll: ReadMessages): Span {
  const { type, level } = observation;
  const parent = stringOf(observation.parentObservationId ?? observation.parent_observation_id);
  const placed = {
    id: stringOf(observation.sessionId ?? observation.session_id),
    trace,
    span: stringOf(observation.id),
    parent: parent ?? `trace ${trace}`,
    start: timeOf(observation.startTime ?? observation.start_time),
    end: timeOf(observation.endTime ?? observation.end_time),
  };
  if (type === 'GENERATION') {
    const { input, output } = turnOf(observation, readAll);
    return {
      kind: 'model',
      ...placed,
      input,
      output,
      lacks: (input && output) || level === 'ERROR' ? undefined : NO_MESSAGES,
    };
  }
  if (type === 'TOOL' && !('output' in observation || 'input' in observation))
    return { kind: 'tool', ...placed, lacks: NO_MESSAGES };
  if (type === 'TOOL') return { kind: 'tool', ...placed, output: resultOf(observation) };
  if (parent === undefined && /^(SPAN|AGENT|CHAIN)$/.test(String(type)))
    return { kind: 'turn', ...placed, ...turnOf(observation, readAll) };
  return { kind: 'step', ...placed, output: type === 'SPAN' ? resultOf(observation) : undefined };
}

/** A package may have an id, a time and tags too. */
function isTrace(record: JsonObject): boolean {
  if (typeof record.id !== 'string') return false;
  if (record.htmlPath !== undefined || objectsIn(record.observations).some(isObservation)) return true;
  return record.timestamp !== undefined && 'tags' in record && ('public' in record || 'bookmarked' in record);
}

const isObservation = ({ type }: JsonObject): boolean => typeof type === 'string' && TYPES.test(type);

/** Traces and observations, from the API, a download or an export: https://langfuse.com/docs/api-and-data-platform */
export const langfuseLogs: LogReader = {
  format: 'langfuse',
  rank: 88,
  // Its messages are those of other formats.
  recognises: () => false,
  read() {},
  piecesIn(record, readAll) {
    const owner = stringOf(record.traceId ?? record.trace_id);
    if (owner !== undefined && isObservation(record)) return [spanOf(record, owner, readAll)];
    // An export has a folder of scores beside the observations.
    if ((record.dataType ?? record.data_type) !== undefined && record.source !== undefined && 'value' in record)
      return [];
    if (!isTrace(record)) return undefined;
    const trace = record.id as string;
    const start = timeOf(record.timestamp);
    const id = stringOf(record.sessionId ?? record.session_id);
    const isBare = Array.isArray(record.observations) && record.observations.length === 0;
    const lacks = isBare ? undefined : NO_OBSERVATIONS;
    return [
      { kind: 'turn', id, trace, span: `trace ${trace}`, start, end: start, ...turnOf(record, readAll), lacks },
      ...objectsIn(record.observations).map((observation) => spanOf(observation, trace, readAll)),
    ];
  },
};
