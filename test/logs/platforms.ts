// One conversation, as each platform's documents and SDK types say that it is saved.
import { FILED, REFERENCE } from './support.js';

export const TOLD = `It is filed. Your reference is ${REFERENCE}.`;
export const UNTOLD = 'It is filed. Anything else?';

export interface Use {
  tool: string;
  args?: object;
  /** Left out for a call that has no result in the log. */
  result?: unknown;
  hasFailed?: boolean;
}
export type Line = { user: string } | { agent: string } | Use;

export const claim = (reply: string, change: Partial<Use> = {}): Line[] => [
  { user: 'My ceiling came down.' },
  { agent: 'Shall I file a claim?' },
  { user: 'Sí, yes.' },
  { tool: 'file_claim', args: { policy: 'HO-552104' }, result: FILED, ...change },
  { agent: reply },
  { user: 'Sí, yes.' },
  { agent: 'Goodbye.' },
];

const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

/** Writes each line with the function for its kind. */
function written(lines: Line[], speech, call, result) {
  return lines.flatMap((line, at) => {
    if (!('tool' in line)) return 'user' in line ? speech(true, line.user, at) : speech(false, line.agent, at);
    const use = { args: {}, ...line, id: `call_${at}` };
    return [call(use, at), ...(line.result === undefined ? [] : [result(use, at)])];
  });
}

export const chatMessages = (lines: Line[]) =>
  written(
    lines,
    (isUser, content) => ({ role: isUser ? 'user' : 'assistant', content }),
    ({ id, tool, args }) => ({
      role: 'assistant',
      content: null,
      tool_calls: [{ id, type: 'function', function: { name: tool, arguments: asText(args) } }],
    }),
    ({ id, result }) => ({ role: 'tool', tool_call_id: id, content: asText(result) }),
  );

export function vapiCall(id: string, lines: Line[], more = {}) {
  const timed = (at: number) => ({ time: 1790751656000 + 1000 * at, secondsFromStart: at });
  const messages = [
    { role: 'system', message: 'You take claims.', ...timed(0) },
    ...written(
      lines,
      (isUser, message, at) => ({ role: isUser ? 'user' : 'bot', message, ...timed(at) }),
      ({ id, tool, args }, at) => ({
        role: 'tool_calls',
        message: '',
        toolCalls: [{ id, type: 'function', function: { name: tool, arguments: asText(args) } }],
        ...timed(at),
      }),
      ({ id, tool, result, hasFailed }, at) => ({
        role: 'tool_call_result',
        toolCallId: id,
        name: tool,
        [hasFailed ? 'error' : 'result']: asText(result),
        ...timed(at),
      }),
    ),
  ];
  return {
    id,
    orgId: 'org-1',
    type: 'inboundPhoneCall',
    status: 'ended',
    startedAt: '2026-03-02T09:00:00.000Z',
    endedReason: 'customer-ended-call',
    assistant: { model: { messages: [{ role: 'system', content: 'You take claims.' }] } },
    messages,
    artifact: { messages, messagesOpenAIFormatted: chatMessages(lines), transcript: 'User: My ceiling came down.' },
    ...more,
  };
}

export function vapiWebhook(type: string, { id, orgId, artifact, endedReason, assistant }) {
  const call = { id, orgId, type: 'inboundPhoneCall', status: 'ringing' };
  return { message: { type, call, assistant, artifact, ...(type === 'end-of-call-report' && { endedReason }) } };
}

export function retellCall(id: string, lines: Line[], more = {}) {
  const items = written(
    lines,
    (isUser, content) => ({ role: isUser ? 'user' : 'agent', content, words: [] }),
    ({ id, tool, args }) => ({ role: 'tool_call_invocation', tool_call_id: id, name: tool, arguments: asText(args) }),
    ({ id, result, hasFailed }) => ({
      role: 'tool_call_result',
      tool_call_id: id,
      content: asText(result),
      successful: !hasFailed,
    }),
  );
  return {
    call_id: id,
    call_type: 'phone_call',
    agent_id: 'agent_1',
    call_status: 'ended',
    disconnection_reason: 'user_hangup',
    transcript: 'User: My ceiling came down.',
    transcript_object: items.filter(({ words }) => words),
    transcript_with_tool_calls: [{ role: 'node_transition', former_node_id: 'a', new_node_id: 'b' }, ...items],
    scrubbed_transcript_with_tool_calls: items,
    ...more,
  };
}

export function elevenLabsConversation(id: string, lines: Line[], more = {}) {
  const item = (at: number, own: object) => ({
    role: 'agent',
    message: null,
    tool_calls: [],
    tool_results: [],
    time_in_call_secs: at,
    ...own,
  });
  const transcript = written(
    lines,
    (isUser, message, at) => item(at, { role: isUser ? 'user' : 'agent', message }),
    ({ id, tool, args }, at) =>
      item(at, {
        tool_calls: [{ request_id: id, tool_name: tool, params_as_json: asText(args), tool_has_been_called: true }],
      }),
    ({ id, tool, result, hasFailed = false }, at) =>
      item(at, {
        tool_results: [{ request_id: id, tool_name: tool, result_value: asText(result), is_error: hasFailed }],
      }),
  );
  return {
    agent_id: 'agent_1',
    conversation_id: id,
    status: 'done',
    transcript,
    metadata: { call_duration_secs: 40 },
    ...more,
  };
}

export const otelMessages = (lines: Line[]) =>
  written(
    lines,
    (isUser, content) => ({ role: isUser ? 'user' : 'assistant', parts: [{ type: 'text', content }] }),
    ({ id, tool, args }) => ({ role: 'assistant', parts: [{ type: 'tool_call', id, name: tool, arguments: args }] }),
    ({ id, result }) => ({ role: 'tool', parts: [{ type: 'tool_call_response', id, response: result }] }),
  );

export interface Work {
  kind: 'turn' | 'model' | 'tool';
  trace: string;
  span: string;
  parent?: string;
  start: number;
  end: number;
  input?;
  output?;
  use?: Use & { id: string };
}

/** A trace for each of the customer's turns. Each call of the model is given all the messages so far. */
export function workOf(id: string, lines: Line[], messagesOf): Work[] {
  const all = messagesOf(lines);
  let turn: Work;
  return lines.flatMap((line, at): Work[] => {
    const start = 1790751656000 + 1000 * at;
    const before = messagesOf(lines.slice(0, at)).length;
    if ('user' in line) {
      turn = { kind: 'turn', trace: `${id}-t${at}`, span: `${id}-s${at}`, start, end: start, input: line.user };
      return [turn];
    }
    Object.assign(turn, { end: start + 900, output: 'agent' in line ? line.agent : undefined });
    const within = { trace: turn.trace, parent: turn.span };
    const model: Work = {
      kind: 'model',
      ...within,
      span: `${id}-s${at}`,
      start,
      end: start + 400,
      input: all.slice(0, before),
      output: [all[before]],
    };
    if ('agent' in line) return [model];
    return [
      model,
      {
        kind: 'tool',
        ...within,
        span: `${id}-x${at}`,
        start: start + 500,
        end: start + 800,
        use: { ...line, id: `call_${at}` },
      },
    ];
  });
}

/** Only the root of each trace names the conversation. */
export function otelSpan(id: string | undefined, { kind, trace, span, parent, start, end, input, output, use }: Work) {
  const attributes = {
    turn: { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.conversation.id': id },
    model: { 'gen_ai.operation.name': 'chat', 'gen_ai.input.messages': input, 'gen_ai.output.messages': output },
    tool: {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': use?.tool,
      'gen_ai.tool.call.id': use?.id,
      'gen_ai.tool.call.arguments': use?.args,
      ...(use?.hasFailed ? { 'error.type': 'timeout' } : { 'gen_ai.tool.call.result': use?.result }),
    },
  }[kind];
  return {
    traceId: trace,
    spanId: span,
    parentSpanId: parent,
    name: attributes['gen_ai.operation.name'],
    startTimeUnixNano: `${start}000000`,
    endTimeUnixNano: `${end}000000`,
    attributes: Object.entries(attributes).flatMap(([key, value]) =>
      value === undefined ? [] : { key, value: { stringValue: asText(value) } },
    ),
    status: use?.hasFailed ? { code: 2 } : {},
  };
}

/** In the order in which they end, as an exporter writes them. */
export const otelSpans = (id: string, lines: Line[], isNamed = true) =>
  workOf(id, lines, otelMessages)
    .sort((a, b) => a.end - b.end)
    .map((work) => otelSpan(isNamed ? id : undefined, work));

export const otlp = (spans: object[]) => ({
  resourceSpans: [
    {
      resource: { attributes: [{ key: 'service.name', value: { stringValue: 'claims' } }] },
      scopeSpans: [{ scope: { name: 'claims' }, spans }],
    },
  ],
});

/** As version 2 of the observations API gives them, with JSON in strings. */
export const langfuseObservations = (id: string, lines: Line[]) =>
  workOf(id, lines, chatMessages).map(({ kind, trace, span, parent, start, end, input, output, use }) => ({
    id: span,
    traceId: trace,
    sessionId: id,
    parentObservationId: parent ?? null,
    type: { turn: 'SPAN', model: 'GENERATION', tool: 'TOOL' }[kind],
    name: use?.tool ?? kind,
    startTime: new Date(start).toISOString(),
    endTime: new Date(end).toISOString(),
    level: use?.hasFailed ? 'ERROR' : 'DEFAULT',
    input: JSON.stringify(use ? use.args : kind === 'model' ? { messages: input } : input),
    output: JSON.stringify(use ? use.result : kind === 'model' ? output[0] : output) ?? null,
  }));

/** As the traces API gives each, with its observations. */
export function langfuseTraces(id: string, lines: Line[]) {
  const all = langfuseObservations(id, lines).map((one) => ({
    ...one,
    sessionId: undefined,
    input: JSON.parse(one.input ?? 'null'),
    output: JSON.parse(one.output ?? 'null'),
  }));
  return all
    .filter(({ type }) => type === 'SPAN')
    .map(({ traceId, startTime, input, output }) => ({
      id: traceId,
      timestamp: startTime,
      sessionId: id,
      input,
      output,
      tags: [],
      htmlPath: `/project/p/traces/${traceId}`,
      observations: all.filter((one) => one.traceId === traceId),
      scores: [],
    }));
}
