import { describe, expect, test } from 'vitest';
import {
  chatMessages,
  claim,
  elevenLabsConversation,
  langfuseObservations,
  langfuseTraces,
  otelMessages,
  otelSpans,
  otlp,
  retellCall,
  TOLD,
  UNTOLD,
  vapiCall,
  vapiWebhook,
  type Line,
} from './platforms.js';
import { audited, countsOf, errorsOf, FILED, lines, REFERENCE } from './support.js';

const FIX = '. Mend it, or leave it out of the export. See docs/audit.md.';

/** A value with its keys spelt in another case, apart from those in its strings of JSON. */
const respelt = (value, spell: (key: string) => string) =>
  JSON.parse(JSON.stringify(value), (_, part) =>
    part?.constructor === Object
      ? Object.fromEntries(Object.entries(part).map(([key, own]) => [spell(key), own]))
      : part,
  );
const snake = (value) => respelt(value, (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
const camel = (value) => respelt(value, (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()));
const filePerItem = (items: unknown[]) => Object.fromEntries(items.map((item, at) => [`${at}.json`, item]));
const one = (content: unknown) => ({ 'a.json': content });
const jsonl = (records: unknown[]) => ({ 'a.jsonl': lines(records) });

const listed = (id: string) => ({ agent_id: 'agent_1', conversation_id: id, call_duration_secs: 40, message_count: 7 });
const withoutObservations = (trace) => ({ ...trace, observations: trace.observations.map(({ id }) => id) });

const SAVED: [format: string, wrapper: string, save: (id: string, talk: Line[]) => Record<string, unknown>][] = [
  ['vapi', 'a call', (id, talk) => one(vapiCall(id, talk))],
  [
    'vapi',
    'a list, with a call that nobody answered',
    (id, talk) =>
      one([
        vapiCall(id, talk),
        { id: 'c0', orgId: 'org-1', type: 'outboundPhoneCall', endedReason: 'customer-did-not-answer' },
      ]),
  ],
  ['vapi', 'a page', (id, talk) => one({ results: [vapiCall(id, talk)], metadata: { totalItems: 1 } })],
  ['vapi', "the Python SDK's spelling", (id, talk) => one(snake(vapiCall(id, talk)))],
  ['vapi', 'the end-of-call report', (id, talk) => one(vapiWebhook('end-of-call-report', vapiCall(id, talk)))],
  [
    'vapi',
    'every webhook of the call, and the call',
    (id, talk) => ({
      ...jsonl([
        { message: { type: 'transcript', role: 'user', transcript: 'My', call: { id } } },
        ...talk.map((_, at) => vapiWebhook('conversation-update', vapiCall(id, talk.slice(0, at)))),
        vapiWebhook('end-of-call-report', vapiCall(id, talk)),
      ]),
      'b.json': vapiCall(id, talk),
    }),
  ],
  ['vapi', 'only its messages', (id, talk) => one({ id, messages: vapiCall(id, talk).messages })],
  ['retell', 'a call', (id, talk) => one(retellCall(id, talk))],
  [
    'retell',
    'a page',
    (id, talk) =>
      one({
        items: [retellCall(id, talk), { call_id: 'c0', agent_id: 'a', call_status: 'not_connected' }],
        has_more: false,
      }),
  ],
  [
    'retell',
    'every webhook of the call',
    (id, talk) =>
      jsonl([
        { event: 'call_started', call: { call_id: id, agent_id: 'agent_1', call_status: 'ongoing' } },
        { name: 'file_claim', args: {}, call: retellCall(id, talk.slice(0, 3), { call_status: 'ongoing' }) },
        ...['call_ended', 'call_analyzed'].map((event) => ({ event, call: retellCall(id, talk) })),
      ]),
  ],
  [
    'retell',
    'a chat',
    (id, talk) =>
      one({
        chat_id: id,
        chat_status: 'ended',
        message_with_tool_calls: retellCall(id, talk).transcript_with_tool_calls,
      }),
  ],
  [
    'retell',
    'only its transcript',
    (id, talk) => one({ id, transcript: retellCall(id, talk).transcript_with_tool_calls }),
  ],
  ['elevenlabs', 'a conversation', (id, talk) => one(elevenLabsConversation(id, talk))],
  ['elevenlabs', "the JavaScript SDK's spelling", (id, talk) => one(camel(elevenLabsConversation(id, talk)))],
  [
    'elevenlabs',
    'the list, and the conversation',
    (id, talk) => filePerItem([{ conversations: [listed(id)], has_more: false }, elevenLabsConversation(id, talk)]),
  ],
  [
    'elevenlabs',
    'every webhook, one of them sent twice',
    (id, talk) =>
      jsonl([
        ...[1, 2].map(() => ({ type: 'post_call_transcription', data: elevenLabsConversation(id, talk) })),
        { type: 'post_call_audio', data: { agent_id: 'agent_1', conversation_id: id, full_audio: 'SUQz' } },
        { type: 'call_initiation_failure', data: { conversation_id: 'c0', failure_reason: 'busy' } },
      ]),
  ],
  ['otel', 'one export', (id, talk) => one(otlp(otelSpans(id, talk)))],
  [
    'otel',
    'a span a line, backwards, and twice',
    (id, talk) =>
      jsonl(
        [1, 2].flatMap(() =>
          otelSpans(id, talk)
            .reverse()
            .map((span) => otlp([span])),
        ),
      ),
  ],
  ['otel', 'a file for each span', (id, talk) => filePerItem(otelSpans(id, talk).map((span) => otlp([span])))],
  ['otel', 'traces that name no conversation', (id, talk) => one(otlp(otelSpans(id, talk, false)))],
  [
    'langfuse',
    'a page of observations',
    (id, talk) => one({ data: langfuseObservations(id, talk).reverse(), meta: {} }),
  ],
  [
    'langfuse',
    'an export to storage',
    (id, talk) => ({
      ...jsonl(
        snake(langfuseObservations(id, talk)).map((row) => ({
          ...row,
          start_time: row.start_time.replace('T', ' ').replace('Z', '000'),
        })),
      ),
      'scores.jsonl': lines([{ id: 's', trace_id: 't', name: 'tone', value: 1, source: 'API', data_type: 'NUMERIC' }]),
    }),
  ],
  [
    'langfuse',
    'a file for each trace, and their list',
    (id, talk) =>
      filePerItem([...langfuseTraces(id, talk), { data: langfuseTraces(id, talk).map(withoutObservations) }]),
  ],
  [
    'langfuse',
    'a download of each trace',
    (id, talk) => filePerItem(langfuseTraces(id, talk).map(({ observations, ...trace }) => ({ trace, observations }))),
  ],
];

describe.each(SAVED)('%s: %s', (format, _, save) => {
  const outcomeOf = async (talk: Line[]) => {
    const report = await audited(save('c1', talk));
    return [
      errorsOf(report),
      report.audit.logs.formats,
      report.audit.logs.tools[0].results,
      report.audit.logs.saidTwice,
      countsOf(report),
      report.findings.map(({ rule }) => rule),
    ];
  };

  test('is one conversation, which passes if the reference was said and fails if not', async () => {
    expect(await outcomeOf(claim(TOLD))).toEqual([[], { [format]: 1 }, 1, 0, '1/1/1/0/1', []]);
    expect(await outcomeOf(claim(UNTOLD))).toEqual([[], { [format]: 1 }, 1, 0, '1/0/0/0/0', ['receipt-missed']]);
  });

  test('a reference that comes a turn late is missed, and a failed call issues none', async () => {
    const late = claim(UNTOLD).with(-1, { agent: TOLD });
    expect(await outcomeOf(late)).toEqual([[], { [format]: 1 }, 1, 0, '1/1/0/0/0', ['receipt-missed']]);
    expect((await outcomeOf(claim(UNTOLD, { hasFailed: true }))).slice(1)).toEqual([
      { [format]: 1 },
      1,
      0,
      '0/0/0/0/0',
      ['receipt-unseen'],
    ]);
  });
});

test.each<[string, (id: string, talk: Line[]) => unknown[]]>([
  ['vapi', (id, talk) => [vapiCall(id, talk)]],
  ['retell', (id, talk) => [retellCall(id, talk)]],
  ['elevenlabs', (id, talk) => [elevenLabsConversation(id, talk)]],
  ['otel', (id, talk) => otelSpans(id, talk).map((span) => otlp([span]))],
  ['langfuse', langfuseObservations],
])('%s: two conversations in one file are told apart', async (format, save) => {
  const report = await audited(jsonl([...save('c1', claim(TOLD)), ...save('c2', claim(UNTOLD))]));
  expect([report.errors, report.audit.logs.formats, countsOf(report)]).toEqual([[], { [format]: 2 }, '2/1/1/0/1']);
  expect(report.audit.logs.misses).toMatchObject([{ conversation: 'c2', turn: 2, reference: REFERENCE }]);
});

test("OpenTelemetry's messages are read without their spans", async () => {
  const report = await audited(one(otelMessages(claim(UNTOLD))));
  expect([report.errors, report.audit.logs.formats, countsOf(report)]).toEqual([[], { otel: 1 }, '1/0/0/0/0']);
});

test("the turns of Vapi's chat API are one conversation", async () => {
  const all = chatMessages(claim(UNTOLD));
  const chat = (at: number, end: number) => ({
    id: `t${at}`,
    orgId: 'org-1',
    sessionId: 'c1',
    createdAt: `2026-03-02T09:00:0${at}Z`,
    messages: all.slice(0, at),
    input: all[at].content,
    output: all.slice(at + 1, end),
  });
  const report = await audited(one({ results: [chat(6, 8), chat(2, 6), chat(0, 2)] }));
  expect([report.errors, report.audit.logs.formats, countsOf(report)]).toEqual([[], { vapi: 1 }, '1/0/0/0/0']);
});

test.each<[string, unknown, string]>([
  [
    'a Vapi call',
    vapiCall('c2', [], { messages: undefined, artifact: {} }),
    'is a Vapi call without its messages, which are in the end-of-call report and in GET /call/:id',
  ],
  [
    'a Vapi call in progress',
    vapiWebhook('conversation-update', vapiCall('c2', [])),
    'is a call that had not ended when it was saved',
  ],
  [
    'a Retell call',
    retellCall('c2', claim(UNTOLD), {
      transcript_with_tool_calls: undefined,
      scrubbed_transcript_with_tool_calls: undefined,
    }),
    'is a Retell call without transcript_with_tool_calls, which is in the call_ended webhook and in GET /v2/get-call',
  ],
  [
    'an ElevenLabs list',
    { conversations: [listed('c2')] },
    'is an ElevenLabs conversation without its transcript, which is in the post-call webhook and in GET /v1/convai/conversations/:id',
  ],
  [
    'a Langfuse session',
    { id: 'c2', traces: langfuseTraces('c2', claim(UNTOLD)).map(withoutObservations) },
    'is a Langfuse trace without its observations, which hold its tool calls and are in GET /api/public/v2/observations',
  ],
])("%s without its tools' results does not pass beside a sound call", async (_, record, cause) => {
  const report = await audited(jsonl([vapiCall('c1', claim(TOLD)), record]));
  expect([report.status, errorsOf(report), countsOf(report)]).toEqual([
    'incomplete',
    [`logs/a.jsonl:2 (conversation c2) ${cause}${FIX}`],
    '1/1/1/0/1',
  ]);
});

test('a role that a platform adds is named, with its file, line and item', async () => {
  const call = retellCall('c2', claim(TOLD));
  call.transcript_with_tool_calls.push({ role: 'coach', content: 'Slow down.' });
  expect(errorsOf(await audited(jsonl([retellCall('c1', claim(TOLD)), call])))).toEqual([
    `logs/a.jsonl:2 (conversation c2, item 10) is a message whose role is not known (role "coach")${FIX}`,
  ]);
});

describe('what the customer did not hear or say', () => {
  const filing = claim(TOLD).slice(0, 4);

  test("ElevenLabs: the rest of an interrupted message, a backchannel, and a workflow's own tools", async () => {
    const withItems = (...items: object[]) => {
      const saved = elevenLabsConversation('c1', filing);
      return one({
        ...saved,
        transcript: [...saved.transcript, ...items.map((item) => ({ time_in_call_secs: 9, ...item }))],
      });
    };
    const cut = { role: 'agent', message: 'It is filed. Your', original_message: TOLD, interrupted: true };
    expect(countsOf(await audited(withItems(cut)))).toBe('1/0/0/0/0');
    const nod = { role: 'user', message: 'Mm.', ignored_as_backchannel: true };
    expect(countsOf(await audited(withItems(nod, { role: 'agent', message: TOLD })))).toBe('1/1/1/0/1');
    const file = { role: 'user', message: null, file_input: { mime_type: 'image/png' } };
    expect(countsOf(await audited(withItems(file, { role: 'agent', message: TOLD })))).toBe('1/1/0/0/0');
    const results = [
      { request_id: 'n', tool_name: 'file_claim', result_value: JSON.stringify({ ...FILED, reference: 'CLM-7001' }) },
    ];
    const workflow = {
      type: 'workflow',
      tool_name: 'step',
      result_value: '',
      result: { steps: [{ type: 'nested_tools', requests: [], results }] },
    };
    expect(countsOf(await audited(withItems({ role: 'agent', message: TOLD, tool_results: [workflow] })))).toBe(
      '2/1/1/0/1',
    );
  });

  test('Retell: what the agent tells the desk in a warm transfer', async () => {
    const call = retellCall('c1', filing);
    call.transcript_with_tool_calls.push(
      { role: 'transfer_target', content: 'Claims desk.' },
      { role: 'agent', content: TOLD },
    );
    const report = await audited(one(call));
    expect([report.errors, countsOf(report)]).toEqual([[], '1/0/0/0/0']);
  });
});

describe("a platform's own transfer", () => {
  const PROMISE = "You won't need to repeat anything.";
  const contract = (tool: string) => ({
    receipts: [],
    handoff: { tool },
    questions: { name: { ask: 'Your name?', fact: 'name' } },
  });
  const transfer = (tool: string, result?: unknown): Line[] => [
    { user: 'A person, please.' },
    { agent: 'One moment.' },
    { tool, result },
  ];
  const outcome = { result_type: 'transfer_to_number_twilio_success', status: 'success', agent_message: 'A claim.' };

  test.each<[string, string, unknown, boolean]>([
    [
      'Vapi forwarded the call',
      'transferCall',
      vapiCall('c', transfer('transferCall', ''), { endedReason: 'assistant-forwarded-call' }),
      true,
    ],
    [
      'nobody answered Vapi',
      'transferCall',
      vapiCall('c', transfer('transferCall', 'Transfer initiated.'), { endedReason: 'call.forwarding.no-answer' }),
      false,
    ],
    [
      'Retell logged no result',
      'transfer_call',
      retellCall('c', transfer('transfer_call'), { disconnection_reason: 'call_transfer' }),
      true,
    ],
    [
      'Retell cancelled it',
      'transfer_call',
      retellCall('c', transfer('transfer_call'), { disconnection_reason: 'transfer_cancelled' }),
      false,
    ],
    [
      'ElevenLabs made it',
      'transfer_to_number',
      elevenLabsConversation('c', transfer('transfer_to_number', outcome)),
      true,
    ],
    [
      'ElevenLabs could not',
      'transfer_to_number',
      elevenLabsConversation('c', transfer('transfer_to_number', { status: 'error', error: 'Busy' })),
      false,
    ],
  ])('%s', async (_, tool, saved, isMade) => {
    const { audit } = await audited(one(saved), contract(tool));
    expect(audit.promises).toMatchObject({ unchecked: Number(isMade), notMade: Number(!isMade) });
  });

  test('what ElevenLabs reads to the waiting customer is held to the open questions', async () => {
    const findingsFor = async (message: string) => {
      const talk = transfer('transfer_to_number', { ...outcome, client_message: message });
      talk.splice(1, 0, { tool: 'brief_desk', result: { desk_still_needs_to_ask: ['name'] } });
      const report = await audited(one(elevenLabsConversation('c', talk)), contract('brief_desk'));
      return [report.errors, report.findings.map(({ rule }) => rule)];
    };
    expect([await findingsFor('Please hold.'), await findingsFor(PROMISE)]).toEqual([
      [[], []],
      [[], ['promise-mismatch']],
    ]);
  });
});

test("a stored package is not taken for a platform's record because it has some of its fields", async () => {
  const own = { conversation_id: 'c1', agent_id: 'a', call_duration_secs: 40, span_id: 's', caller: 'Noor' };
  const stored = { ...own, id: 'H-1', timestamp: '2026-03-02', tags: [], observations: ['Upset.'] };
  const questions = { name: { ask: 'Your name?', fact: 'name', field: 'caller' } };
  const report = await audited(one(stored), { receipts: [], questions });
  expect([report.errors, report.audit.coverage.complete]).toEqual([[], 1]);
});
