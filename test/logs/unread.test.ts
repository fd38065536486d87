import { describe, expect, test } from 'vitest';
import { agent, audited, countsOf, customer, errorsOf, FILED, lines, logProject, result } from './support.js';

const UNKNOWN = 'is no message or event of a known format';
const NO_TEXT = 'is a message with content that cannot be read';
const noRole = (role: string) => `is a message whose role is not known (role "${role}")`;
const noPart = (part: string) => `${NO_TEXT} (part "${part}")`;
const NO_RESULT = "is a tool's result with nothing where the format keeps it";
const NO_TOOL = 'is a result whose tool neither it nor a call names';
const NO_RECORD = 'holds a record that is no conversation, message or package (kind "Agent"), so it was not counted.';
const FIX = '. Mend it, or leave it out of the export. See docs/audit.md.';

const WORDS = 'My PIN is 4821.';
const TOLD = '1/1/1/0/1';
const sound = [customer(), result(), agent()];
const call = (...items: unknown[]) => ({ id: 'c1', events: [...sound, ...items] });
const parts = (role: string, ...parts: unknown[]) => ({ role, parts });
const stored = (role: string, ...parts: unknown[]) => ({ role, content: { format: 2, parts } });
const gemini = (...parts: unknown[]) => ({ author: 'claims', invocationId: 'i', content: { role: 'model', parts } });
const item = (role: string, ...content: unknown[]) => ({ type: 'message', role, content });

/** An item, a change that breaks it, and the cause that is then given. */
const TWINS: [string, object, object, string][] = [
  ['neutral kind', result({}, 'look'), { kind: 'Result' }, `${UNKNOWN} (kind "Result")`],
  ['neutral customer', customer(WORDS), { text: null }, NO_TEXT],
  ['neutral agent', agent(WORDS), { text: [WORDS] }, NO_TEXT],
  ['neutral tool', result({}, 'look'), { tool: '' }, NO_TOOL],
  ['neutral result', result(null, 'look'), { result: undefined, output: FILED }, NO_RESULT],
  ['Rasa kind', { event: 'user', timestamp: 1, text: WORDS }, { event: 'User' }, `${UNKNOWN} (event "User")`],
  ['Rasa customer', { event: 'user', text: null, parse_data: {} }, { parse_data: undefined }, NO_TEXT],
  ['Rasa agent', { event: 'bot', text: null, data: { image: 'a.png' } }, { text: { en: WORDS } }, NO_TEXT],
  ['Rasa tool', { event: 'tool_executed', tool_name: 'look', result: '' }, { tool_name: null }, NO_TOOL],
  ['Rasa result', { event: 'tool_executed', tool_name: 'look', result: null }, { result: undefined }, NO_RESULT],
  [
    'Rasa tool kind',
    { event: 'tool_executed', tool_name: 'look', result: '' },
    { event: 'tool_run' },
    `${UNKNOWN} (event "tool_run")`,
  ],
  ['Rasa action', { event: 'action', name: 'action_listen' }, { name: null }, 'is an action with no name'],
  ['Rasa slot', { event: 'slot', name: 'pin', value: WORDS }, { name: undefined }, 'is a slot with no name'],
  ['chat role', { role: 'user', content: WORDS }, { role: 'caller' }, `${UNKNOWN} (role "caller")`],
  ['role that is no term', { role: 'user', content: WORDS }, { role: WORDS }, UNKNOWN],
  ['chat content', { role: 'assistant', content: null, refusal: 'No.' }, { refusal: null }, NO_TEXT],
  ['chat part', { role: 'user', content: [WORDS] }, { content: [{ type: 'Text', text: WORDS }] }, noPart('Text')],
  ['chat audio', { role: 'assistant', audio: { transcript: WORDS } }, { audio: { id: 'a' } }, noPart('id')],
  ['chat tool', { role: 'tool', tool_call_id: 'x', name: 'look', content: '' }, { name: undefined }, NO_TOOL],
  ['chat result', { role: 'tool', name: 'look', content: '' }, { content: null }, NO_RESULT],
  ['OpenAI role', item('developer', WORDS), { role: 'agent' }, noRole('agent')],
  [
    'OpenAI audio',
    item('user', { type: 'input_audio', transcript: null }),
    { role: 'assistant' },
    noPart('input_audio'),
  ],
  ['OpenAI result', { type: 'function_call_result', name: 'look', output: '' }, { output: undefined }, NO_RESULT],
  ['LiveKit content', { ...item('assistant', WORDS), interrupted: false }, { content: null }, NO_TEXT],
  ['LiveKit tool', { type: 'function_call_output', isError: false, name: 'look', output: '' }, { name: '' }, NO_TOOL],
  ['LangChain content', { type: 'ai', content: WORDS }, { content: { value: WORDS } }, noPart('value')],
  ['LangChain role', { type: 'generic', role: 'user', content: WORDS }, { role: 'caller' }, noRole('caller')],
  ['ADK part', gemini({ text: WORDS, function_call: null }), gemini({ Text: WORDS }), noPart('Text')],
  ['ADK content', gemini(), { content: WORDS }, NO_TEXT],
  ['ADK role', parts('user', { text: WORDS }), { role: 'User' }, noRole('User')],
  ['role of an ADK event', gemini({ text: WORDS }), { content: { role: 'desk', parts: [] } }, noRole('desk')],
  [
    'ADK result',
    gemini({ functionResponse: { name: 'look', response: {} } }),
    gemini({ functionResponse: { name: 'look' } }),
    NO_RESULT,
  ],
  ['AI SDK role', parts('user', { type: 'text', text: WORDS }), { role: 'human' }, noRole('human')],
  ['Vapi role', { role: 'bot', message: WORDS, secondsFromStart: 1 }, { role: 'coach' }, noRole('coach')],
  [
    'Vapi result',
    { role: 'tool_call_result', toolCallId: 'x', name: 'look', result: '' },
    { result: undefined },
    NO_RESULT,
  ],
  ['Retell role', { role: 'agent', content: WORDS, words: [] }, { role: 'coach' }, `${UNKNOWN} (role "coach")`],
  ['ElevenLabs role', { role: 'agent', message: WORDS, time_in_call_secs: 1 }, { role: 'coach' }, noRole('coach')],
  ['OpenTelemetry role', parts('user', { type: 'text', content: WORDS }), { role: 'coach' }, noRole('coach')],
  [
    'OpenTelemetry part',
    parts('assistant', { type: 'reasoning', content: WORDS }),
    parts('assistant', { type: 'card', content: WORDS }),
    noPart('card'),
  ],
  [
    'AI SDK state',
    parts('assistant', { type: 'tool-look', toolCallId: 'x', state: 'output-available' }),
    parts('assistant', { type: 'tool-look', toolCallId: 'x', state: 'done', output: FILED }),
    noPart('tool-look'),
  ],
  [
    'Mastra part',
    stored('assistant', { type: 'text', text: WORDS }),
    stored('assistant', { type: 'text' }),
    noPart('text'),
  ],
  ['Mastra row', { role: 'user', type: 'v2', content: '{"parts":[]}' }, { content: '{"parts":[{"ty' }, NO_TEXT],
];

test.each(TWINS)('a broken %s is named, and never quoted', async (_, good, change, cause) => {
  expect(await audited({ 'a.json': call(good) })).toMatchObject({ status: 'passed', errors: [] });
  const report = await audited({ 'a.json': call({ ...good, ...change }) });
  const code = cause.startsWith(UNKNOWN) ? 'log-unknown' : 'log-unreadable';
  expect([report.status, report.errors, report.audit.unread, countsOf(report)]).toEqual([
    'incomplete',
    [{ code, message: `logs/a.json:1 (conversation c1, item 4) ${cause}${FIX}` }],
    { records: 1, files: 0 },
    TOLD,
  ]);
  expect(JSON.stringify(report)).not.toContain('PIN');
});

test('what a format keeps that says nothing to the customer is no fault, in a list or on a line', async () => {
  const silent = [
    ...['reset_slots', 'user_featurization', 'active_loop', 'agent_started', 'flow_started'].map((event) => ({
      event,
      timestamp: 1,
    })),
    { event: 'action', name: null, action_text: 'Hello.' },
    ...['reasoning', 'web_search_call', 'computer_call_result', 'mcp_list_tools', 'compaction'].map((type) => ({
      type,
    })),
    { type: 'unknown', providerData: {} },
    { type: 'agent_handoff', newAgentId: 'desk' },
    { type: 'agent_config_update' },
    { ...item('system', { type: 'instructions', audio: 'Help.' }), interrupted: false },
    { role: 'developer', content: 'Help.' },
    { role: 'user', content: [{ type: 'image_url', image_url: {} }] },
    { role: 'assistant', content: [{ type: 'redacted_thinking' }, { type: 'server_tool_use' }] },
    { type: 'system', content: 'Help.' },
    { lc: 1, id: ['RemoveMessage'], kwargs: { id: 'm' } },
    { author: 'user', actions: { stateDelta: {} } },
    gemini({ text: null, thought_signature: 'x' }, { inlineData: {} }, {}),
    parts('assistant', { type: 'step-start' }, { type: 'source-url' }, { type: 'reasoning', text: '' }),
    parts('assistant', { type: 'dynamic-tool', toolCallId: 'x', state: 'output-error' }),
    stored('signal', { type: 'text', text: 'A reminder.' }),
  ];
  for (const log of [call(...silent), lines(call(...silent).events)]) {
    const report = await audited({ 'a.json': log });
    expect([report.errors, report.audit.unread, countsOf(report)]).toEqual([[], undefined, TOLD]);
  }
});

test.each([
  ['has no text', { kind: 'customer', text: null }],
  ['Mastra keeps as a signal', { role: 'signal', content: { parts: [], metadata: { signal: { type: 'user' } } } }],
])("a customer's message that %s still ends the turn", async (_, message) => {
  expect(countsOf(await audited({ 'a.json': [result(), message, agent()] }))).toBe('1/1/0/0/0');
});

describe('every layout names the same items', () => {
  const odd = [{ kind: 'Agent', text: WORDS }, null, WORDS, [customer()]];
  const long = agent('a'.repeat(5 << 20));
  const inList = (name: string) =>
    [' (kind "Agent")', '', '', ' (kind "customer")'].map(
      (term, at) => `logs/a.json:1 (${name}item ${at + 4}) ${UNKNOWN}${term}${FIX}`,
    );
  const rows = [...sound.map((event) => ({ conversation_id: 'c1', ...event })), odd[0]];

  test.each<[string, unknown, string[]]>([
    ['a small list', call(...odd), inList('conversation c1, ')],
    ['a list that is streamed', call(...odd, long), inList('conversation c1, ')],
    ['a list of conversations', [call(...odd)], inList('conversation c1, ')],
    ['a bare list', call(...odd).events, inList('')],
    ['lines', lines([...sound, odd[0]]), [`logs/a.json:4 ${NO_RECORD}`]],
    ['rows', { rows }, [`logs/a.json:1 (item 4) ${NO_RECORD}`]],
    ['rows that are streamed', rows, [`logs/a.json:1 (item 4) ${NO_RECORD}`]],
    ['a list that starts with one', [odd[0], ...sound], [`logs/a.json:1 (item 1) ${NO_RECORD}`]],
    ['a map by id', { c1: sound, c2: [odd[0]], c3: [], meta: { by: 'x' } }, [`logs/a.json:1 (item 2) ${NO_RECORD}`]],
    ['beside an empty list', [call(), { events: [odd[0]], messages: [] }], [`logs/a.json:1 (item 2) ${NO_RECORD}`]],
  ])('%s', async (_, log, errors) => {
    const report = await audited({ 'a.json': log });
    expect([report.status, errorsOf(report), countsOf(report)]).toEqual(['incomplete', errors, TOLD]);
  });
});

test('a file in which no role is known names the first', async () => {
  const log = `\n${lines([{ id: 'c1', messages: [{ role: 'caller', content: WORDS }] }])}`;
  expect(errorsOf(await audited({ 'a.jsonl': log }))).toEqual([
    'logs/a.jsonl holds no conversation or package in a known format, from line 2 (role "caller"). See docs/audit.md.',
  ]);
});

test("a secret in the conversation's id is masked", async () => {
  const log = { ...call({}), id: 'tel-5550142', state: { phone: '5550142' } };
  expect(errorsOf(await audited({ 'a.json': log }))[0]).toContain('5550142');
  expect(JSON.stringify(await audited({ 'a.json': log }, { secrets: ['phone'] }))).not.toContain('5550142');
});

test('a long list of faults is capped, and the headline counts them all', () => {
  const { status, stdout, stderr } = logProject({ 'a.json': call(...Array(150).fill({})) }).cli(['audit', 'logs']);
  expect([status, stdout.split('\n')[0], stderr.trim().split('\n').at(-1)]).toEqual([
    2,
    'claims (150 records not read): 1 conversation (1 neutral)',
    'logs/a.json has 50 more faulty records.',
  ]);
});

test("a receipt's result that was cut short is named", async () => {
  const text = JSON.stringify({ ...FILED, reference: 'CLM-7001' });
  expect(errorsOf(await audited({ 'a.json': call(result(text), result('The service is down.')) }))).toEqual([]);
  expect(errorsOf(await audited({ 'a.json': call(result(text.slice(0, -5))) }))).toEqual([
    'file_claim has 1 result with JSON that is cut short or not valid, so no reference was counted there. The first is in conversation c1, turn 1, at logs/a.json:1. Save each result whole, as JSON.',
  ]);
});

test('a file in a folder is an error only if it is named like data', async () => {
  const spare = { 'a.json': call(), 'README.md': '# Logs', 'notes.txt': 'Monday', '~$calls.xlsx': 'x' };
  expect(await audited(spare)).toMatchObject({ status: 'passed', errors: [] });
  const report = await audited({ ...spare, 'b.log': `started\n${lines([call()])}`, 'c.zip': 'PK', 'calls.xlsx': 'PK' });
  const fix =
    'is named like saved data, and was not read. Save it as .json, .jsonl or .csv, or move it out of the folder.';
  expect([errorsOf(report), report.audit.unread, report.audit.skipped]).toEqual([
    [`logs/b.log ${fix}`, `logs/c.zip ${fix}`, 'logs/calls.xlsx is a workbook. Save the sheet as CSV.'],
    { records: 0, files: 3 },
    ['logs/README.md', 'logs/notes.txt', 'logs/~$calls.xlsx'],
  ]);
});
