// The logs that the audit benchmark generates. Every fourth conversation misses its receipt.
const WORDS = 'A pipe under the upstairs bathroom leaked, and it brought down a part of the kitchen ceiling. ';

export const isMissed = (number: number) => number % 4 === 0;
const referenceOf = (number: number) => `CLM-${100000 + number}`;
const receipt = (number: number) =>
  isMissed(number) ? 'Is there anything else?' : `Your claim is filed. The reference is ${referenceOf(number)}.`;
const filed = (number: number) => JSON.stringify({ status: 'filed', reference: referenceOf(number) });

/** A Rasa tracker of about 20 KB: four turns, with its tools logged twice and its bookkeeping. */
export function tracker(number: number) {
  const metadata = { model_id: '6c8dbc47a65b42e7', assistant_id: 'claims', session_id: `session-${number}` };
  const event = (name: string, fields: object) => ({ event: name, timestamp: 1790751656.05, metadata, ...fields });
  const tool = (name: string, result: string) =>
    ['mcp_tool_executed', 'tool_executed'].map((kind) => event(kind, { tool_name: name, arguments: {}, result }));
  const turn = (name: string, result: string, reply: string) => [
    event('user', { text: WORDS }),
    ...['summary', 'date', 'place', 'policy', 'photos', 'invoice'].flatMap((key) => [
      event('slot', { name: key, value: WORDS }),
      event('memory_set', { key, value: WORDS }),
    ]),
    ...tool(name, result),
    event('bot', { text: reply, metadata: { ...metadata, mantle_response_source: 'llm', llm_total_time_ms: 2008 } }),
    event('bot_turn_ended', {}),
  ];
  const draft = JSON.stringify({ status: 'drafted', summary: WORDS.repeat(3) });
  return {
    sender_id: `call-${number}`,
    events: [
      ...turn('start_draft', draft, WORDS.repeat(3)),
      ...turn('update_draft', draft, WORDS.repeat(3)),
      ...turn('file_claim', filed(number), `${receipt(number)} ${WORDS.repeat(2)}`),
      ...turn('check_status', draft, WORDS.repeat(3)),
    ],
  };
}

/** A chat of about 500 bytes, which is the most work for each byte. */
export function chat(number: number) {
  const call = {
    id: 'call_1',
    type: 'function',
    function: { name: 'file_claim', arguments: '{"policy":"HO-552104"}' },
  };
  return {
    id: `call-${number}`,
    messages: [
      { role: 'user', content: WORDS },
      { role: 'assistant', content: null, tool_calls: [call] },
      { role: 'tool', tool_call_id: 'call_1', content: filed(number) },
      { role: 'assistant', content: receipt(number) },
    ],
  };
}
