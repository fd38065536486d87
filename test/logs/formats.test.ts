import { describe, expect, test } from 'vitest';
import { audited, countsOf, FILED, lines, REFERENCE } from './support.js';

const TOLD = `Your reference is ${REFERENCE}.`;

describe('Rasa', () => {
  const user = (text = 'Yes.') => ({ event: 'user', text });
  const bot = (text: string, metadata = {}) => ({ event: 'bot', text, metadata });
  const model = (text: string) => bot(text, { mantle_response_source: 'llm', llm_total_time_ms: 2008 });
  const sent = (text: string) => bot(text, { mantle_response_source: 'llm' });
  const tool = (value: unknown = FILED, name = 'file_claim') =>
    ['mcp_tool_executed', 'tool_executed'].map((event) => ({ event, tool_name: name, result: JSON.stringify(value) }));
  const slot = { event: 'slot', name: 'reference', value: REFERENCE };
  const filler = bot(`Looking for ${REFERENCE}.`, { mantle_response_source: 'filler' });
  const gate = [...tool({ status: 'awaiting_confirmation' }), model('Shall I?'), user()];

  test.each<[string, object[], string, number]>([
    ['the model, after the gate', [...gate, ...tool(), ...tool(FILED, 'resolve'), model(TOLD)], '1/1/1/0/1', 0],
    ['the tool, logged ahead of itself', [model('Hi.'), sent(TOLD), slot, ...tool()], '1/1/1/1/0', 1],
    ['the tool, in a log with no metadata', [bot(TOLD), ...tool()], '1/1/1/1/0', 1],
    ['a later tool', [model('Hi.'), ...tool(), sent(TOLD), ...tool({}, 'confirm')], '1/1/1/1/0', 1],
    ['untimed text that no tool follows', [model('Hi.'), ...tool(), sent(TOLD)], '1/1/1/0/1', 1],
    ['filler before the tool', [user(TOLD), filler, ...tool()], '1/0/0/0/0', 0],
    ['a fixed response', [...tool(), bot(TOLD, { utter_action: 'utter_filed' })], '1/1/1/1/0', 0],
    ['a rephrased one', [...tool(), bot(TOLD, { utter_action: 'utter_filed', rephrase: true })], '1/1/1/0/1', 0],
    ['after the end of a bot turn', [...tool(), { event: 'bot_turn_ended' }, model(TOLD)], '1/1/1/0/1', 0],
    ['after a command', [...tool(), user('/continue'), model(TOLD)], '1/1/1/0/1', 0],
    ['after the customer', [...tool(), user(), model(TOLD)], '1/1/0/0/0', 0],
    [
      'a custom action, whose slots are its result',
      [{ event: 'action', name: 'file_claim' }, bot(TOLD), slot, { ...slot, name: 'status', value: 'filed' }],
      '1/1/1/1/0',
      1,
    ],
  ])('%s', async (_, rest, counts, inferred) => {
    const events = [{ event: 'session_started' }, user(), ...rest];
    const loose = lines(events.map((event) => ({ sender_id: 'a', ...event })));
    for (const log of [{ sender_id: 'a', events }, loose]) {
      const report = await audited({ 'a.json': log });
      const { formats, authorInferred } = report.audit.logs;
      expect([report.errors, formats, countsOf(report), authorInferred]).toEqual([[], { rasa: 1 }, counts, inferred]);
    }
  });

  test('a tool and its twin are one result', async () => {
    const report = await audited({ 'a.json': [user(), ...tool(), ...tool()] });
    expect(report.audit.logs.tools).toMatchObject([{ results: 2 }]);
  });
});

describe('chat messages', () => {
  const called = { name: 'file_claim', arguments: '{}' };
  const call = { role: 'assistant', content: null, tool_calls: [{ id: 'c', type: 'function', function: called }] };
  const answer = (content: unknown) => [call, { role: 'tool', tool_call_id: 'c', content }];
  const text = JSON.stringify(FILED);

  test.each<[string, object[]]>([
    ['a result that only its call names', answer(text)],
    ['a result in text parts', answer([{ type: 'text', text }])],
    ["a result in an MCP server's envelope", answer(JSON.stringify({ content: [{ type: 'text', text }] }))],
    [
      'a result that Python printed',
      answer(`{'status': 'filed', 'note': "it's", 'new': True, 'reference': '${REFERENCE}'}`),
    ],
    [
      'the older function call',
      [
        { role: 'assistant', function_call: called },
        { role: 'function', name: 'file_claim', content: text },
      ],
    ],
    [
      'a tool that the provider ran',
      [
        {
          role: 'assistant',
          content: [
            { type: 'mcp_tool_use', id: 'c', name: 'file_claim', input: {} },
            { type: 'mcp_tool_result', tool_use_id: 'c', content: [{ type: 'text', text }] },
          ],
        },
      ],
    ],
    [
      'a result in a user message',
      [
        { role: 'assistant', content: [{ type: 'tool_use', id: 'c', name: 'file_claim', input: {} }] },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c', content: text }] },
      ],
    ],
  ])('%s', async (_, middle) => {
    const chat = (last: object) => ({
      'a.json': { messages: [{ role: 'user', content: 'File it.' }, ...middle, last] },
    });
    const report = await audited(chat({ role: 'assistant', content: TOLD }));
    expect([report.audit.logs.formats, countsOf(report)]).toEqual([{ 'openai-chat': 1 }, '1/1/1/0/1']);
    expect(countsOf(await audited(chat({ role: 'system', content: TOLD })))).toBe('1/0/0/0/0');
    expect(countsOf(await audited(chat({ role: 'assistant', content: [{ type: 'reasoning', text: TOLD }] })))).toBe(
      '1/0/0/0/0',
    );
  });
});

test.each<[string, (isError: boolean) => object]>([
  ['LiveKit', (isError) => ({ type: 'function_call_output', name: 'file_claim', output: FILED, isError })],
  [
    'LangChain',
    (isError) => ({ type: 'tool', name: 'file_claim', content: FILED, status: isError ? 'error' : 'success' }),
  ],
  [
    'the AI SDK',
    (isError) => ({
      role: 'tool',
      content: [
        {
          type: 'tool-result',
          toolCallId: 'c',
          toolName: 'file_claim',
          output: { type: isError ? 'error-json' : 'json', value: FILED },
        },
      ],
    }),
  ],
])('a call that %s marks as failed issues no reference', async (_, item) => {
  const counts = [false, true].map(async (isError) => countsOf(await audited({ 'a.json': [item(isError)] })));
  expect(await Promise.all(counts)).toEqual(['1/0/0/0/0', '0/0/0/0/0']);
});
