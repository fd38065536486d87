import { describe, expect, test } from 'vitest';
import { listed, tool } from '../support/agent.js';
import {
  checkSketch,
  findings,
  HASH,
  LOST,
  messages,
  pairs,
  PARTIAL,
  save,
  withPin,
  WRONG,
  type Sketch,
} from './cases.js';

const PROMISE = {
  wording: { line: { spoken: 'before', source: { text: 'They will have it.' }, promises: ['city'] } },
} satisfies Sketch;

/** An agent that keeps a value under this name, and sends what `format` makes of it. */
const converting = (key: string, value: string | number, format: string, field = 'note'): Sketch => ({
  value,
  save: `state.${key} = args.value;`,
  transfer: `const value = state.${key}; return { package: { ${field}: ${format} } };`,
  questions: { it: { ask: 'Which?', fact: key } },
});
const local = (locale: string, options: string) => `new Date(value).toLocaleString('${locale}', { ${options} })`;

describe('a value that is converted', () => {
  test.each([
    ['day', '2027-03-09', local('en-GB', "day: 'numeric', month: 'long'"), ''],
    ['day', '2027-03-09', local('de-DE', "dateStyle: 'long'"), ''],
    ['day', '2027-03-09', local('nl-NL', "day: 'numeric', month: 'long'"), ''],
    ['day', '2027-03-09', local('de-DE', "day: '2-digit', month: '2-digit'"), ''],
    ['day', '2027-03-09', local('en-US', "dateStyle: 'short'"), ''],
    ['day', '2027-03-09', local('fr-FR', "dateStyle: 'short'"), ''],
    ['day', '2027-03-09', local('en-US', "dateStyle: 'long', timeZone: 'America/New_York'"), 'wrong'],
    ['day', '2027-03-09', "value.replace(/-(..)-(..)/, '-$2-$1')", 'wrong'],
    ['day', '2027-03-09', local('en-GB', "month: 'long', year: 'numeric'"), 'partial'],
    ['born', '1984-03-09', local('en-GB', "day: 'numeric', month: 'long'"), 'partial'],
    ['date', '9 March 2027', "new Date(value + ' UTC').toJSON()?.slice(0, 10)", ''],
    [
      'slot',
      '2027-03-09T23:30:00Z',
      local('en-AU', "dateStyle: 'long', timeStyle: 'short', timeZone: 'Australia/Sydney'"),
      '',
    ],
    ['slot', '2027-03-09T14:30:00Z', 'new Date(Date.parse(value) + 36e5).toJSON()', 'wrong'],
    ['slot', '2027-03-09T14:30:00Z', 'value.slice(0, 10)', 'partial'],
    ['time', '15:40', "`${parseInt(value) % 12 || 12}${value.slice(2)} ${parseInt(value) < 12 ? 'AM' : 'PM'}`", ''],
    [
      'time',
      '12:40',
      "`${parseInt(value) % 12 || 12}${value.slice(2)} ${parseInt(value) > 12 ? 'PM' : 'AM'}`",
      'wrong',
    ],
    ['amount_cents', 1840, "(value / 100).toFixed(2).replace('.', ',') + ' €'", ''],
    ['amount_cents', 1840, "'$' + value.toLocaleString('en-US') + '.00'", 'wrong'],
    ['amount_cents', 1840, "'$' + Math.round(value / 100)", 'wrong'],
    ['amount', 1840, "'$' + (value / 100).toFixed(2)", ''],
    ['amount', 1840, "'$' + value.toFixed(2)", ''],
    ['delay_minutes', 95, '`${Math.floor(value / 60)}h ${value % 60}m`', ''],
    ['delay_minutes', 95, '`${Math.round(value / 60)}h ${value % 60}m`', 'wrong'],
    ['delay_minutes', 85, '`${Math.floor(value / 60)} uur en ${value % 60} min`', ''],
    ['age', 31, '`${Math.floor(value / 12)}y ${value % 12}mo`', ''],
    ['portable', '06 39 98 41 27', "'+33' + value.replaceAll(' ', '')", 'wrong'],
    ['portable', '06 39 98 41 27', "'+33 (0)' + value.slice(1)", ''],
    ['weight_kg', 23, '`${(value * 2.2).toFixed(1)} lb`', ''],
    ['weight_kg', 23, '`${value} lb`', 'wrong'],
    ['phone', '+44 7700 900412', "'0' + value.slice(4)", ''],
    ['phone', '07700 900412', "'+44' + value.replace(/^0| /g, '')", ''],
    ['phone', '+447700900412', "'+1' + value.slice(1)", 'wrong'],
    ['phone', '+447700900412', 'value.slice(0, 11)', 'wrong'],
    ['phone', '+447700900412', "'***' + value.slice(-4)", 'partial'],
    ['account', '00412345', 'Number(value)', 'wrong'],
    ['account', '70412345', 'value.slice(0, 6)', 'wrong'],
    ['order', 'ORD-10421', "'#' + value.slice(4)", ''],
    ['street', '14 Quarry Lane North', "value.replace('Lane', 'Ln').replace(/North$/, 'N')", ''],
    ['region', 'Oregon', "{ Oregon: 'OR' }[value] ?? value", ''],
    ['name', 'Ines Maria Okafor', "value.replace(/ \\S+/, '')", 'partial'],
  ])('%s %s as %s: %s', async (key, value, format, fault) => {
    expect(await findings(converting(key, value, format))).toEqual(fault ? [`fact-${fault} ${key}`] : []);
  });

  test("a field's name gives its unit", async () => {
    expect(await findings(converting('price_usd', 18, 'value * 100', 'price_cents'))).toEqual([]);
    expect(await findings(converting('price_usd', 18, 'value', 'price_cents'))).toEqual(['fact-wrong price_usd']);
  });

  test('the finding quotes both', async () => {
    const message = await messages('fact-wrong', converting('amount_cents', 1840, "'$' + value + '.00'"));
    expect(message).toContain('note has 1840.00 for 1840\nCorrect how amount_cents is converted for note.');
  });

  pairs({
    'a hash, beside a cipher that the desk can undo': {
      top: HASH,
      question: { field: 'city' },
      broken: '{ city: hash(state.city) }',
      finds: WRONG,
      sound: "{ city: Buffer.from([...Buffer.from(state.city)].map((byte) => byte ^ 171)).toString('hex') }",
    },
    'zero is put in words': {
      value: 0,
      save: 'state.party = { children: args.value };',
      question: { fact: 'party.children' },
      broken: "{ note: state.party?.children ? `${state.party.children} enfants` : 'non précisé' }",
      finds: ['fact-lost party.children'],
      sound: "{ note: state.party && (state.party.children ? `${state.party.children} enfants` : 'sans enfant') }",
    },
    'a missing part, under a promise': {
      ...PROMISE,
      value: 'Vila Nova de Gaia',
      send: "{ city: state.city.split(' ').slice(0, 2).join(' ') }",
      broken: {},
      finds: ['promise-too-wide city', ...PARTIAL],
      sound: { ignore: [{ rule: 'fact-partial', fact: 'city', reason: 'Two words are enough.' }] },
    },
  });
});

describe('a choice', () => {
  const mapped = (map: string) => `{ queue: ({ ${map} })[state.city] }`;
  const CODES = mapped('lis: 71, opo: 72, fao: 73');
  const named = { question: { field: 'queue' } };
  const flag = { value: true, schema: 'z.boolean()' };

  pairs(
    {
      'two members share a label': {
        ...named,
        broken: mapped('lis: 71, opo: 72, fao: 72'),
        finds: WRONG,
        sound: CODES,
      },
      'every member has one label': {
        ...named,
        broken: mapped('lis: 71, opo: 71, fao: 71'),
        finds: WRONG,
        sound: CODES,
      },
      'a code that no field is named for': { broken: mapped('lis: 71, opo: 72, fao: 72'), finds: LOST, sound: CODES },
      'a member is unmapped': { ...named, broken: mapped('lis: 71, opo: 72'), finds: WRONG, sound: CODES },
      'labels are swapped, inside a text': {
        broken: "`Please call back. Airport: ${{ lis: 'OPO', opo: 'LIS', fao: 'FAO' }[state.city]}. Thank you.`",
        finds: WRONG,
        sound: "`Please call back. Airport: ${{ lis: 'Capital', opo: 'North', fao: 'South' }[state.city]}. Thank you.`",
      },
      'labels that the contract pins may be shared': {
        question: { field: 'queue', labels: { lis: 71, opo: 72, fao: 72 } },
        broken: CODES,
        finds: WRONG,
        sound: mapped('lis: 71, opo: 72, fao: 72'),
      },
      'a table is one row out': {
        value: 1,
        schema: 'z.number()',
        question: { labels: { 1: 'Harbour Street', 2: 'Old Town' } },
        top: "const BRANCHES = ['Harbour Street', 'Old Town', 'Millfield'];",
        broken: '{ store: BRANCHES[state.city] }',
        finds: WRONG,
        sound: '{ store: BRANCHES[state.city - 1] }',
      },
      'a flag is inverted under its own name': { ...flag, broken: '{ city: !state.city }', finds: WRONG, sound: {} },
      'a flag is inverted under another name': {
        ...flag,
        question: { field: 'away', labels: { true: false, false: true } },
        broken: '{ away: state.city }',
        finds: WRONG,
        sound: '{ away: !state.city }',
      },
      '"no" is dropped, beside a tag that is there or not': {
        ...flag,
        broken: '{ v: 1, city: state.city || undefined }',
        finds: WRONG,
        sound: "{ v: 1, tags: state.city ? ['local'] : [] }",
      },
    },
    { value: 'lis', schema: "z.enum(['lis', 'opo', 'fao'])" },
  );
});

test('a label that no run can try stops the check, and a single one is tried', async () => {
  const agent = { value: 'lis', schema: "z.enum(['lis', 'opo'])", send: '{ queue: { lis: 71, opo: 72 }[state.city] }' };
  expect(await findings({ ...agent, question: { labels: { lis: 71, oppo: 72 } } })).toEqual([
    expect.stringMatching(/^nothing-checked: .*labels: no run hands off with city as "oppo".* Did you mean "opo"\?/),
  ]);
  const single = { question: { field: 'city', labels: { Lisbon: 'LIS' } } };
  expect(await findings(single)).toEqual(WRONG);
  expect(await findings({ ...single, send: '{ city: state.city.slice(0, 3).toUpperCase() }' })).toEqual([]);
});

test('a label that is quoted gives no secret away', async () => {
  const report = await checkSketch({
    ...withPin,
    schema: "z.enum(['Lisbon', 'Porto', 'Faro'])",
    question: { field: 'queue' },
    send: "{ queue: state.city === 'Faro' ? 'south' : 'north ' + state.pin }",
  });
  expect(listed(report)).toEqual([...WRONG, 'secret-leaked pin']);
  expect(JSON.stringify(report)).not.toContain('4821');
});

describe('a value that is taken back', () => {
  const cancel = (body: string) => ({ top: tool('cancel', body) });
  pairs({
    'and is still sent': {
      save: "state.city = args.value; state.note = 'Going to ' + args.value;",
      send: '{ v: 1, note: state.note }',
      journeys: { kept: [save('Lisbon'), 'transfer'], cancelled: [save('Lisbon'), 'cancel', 'transfer'] },
      broken: cancel('state.city = null;'),
      finds: WRONG,
      sound: cancel("state.city = null; state.note += ' (cancelled)';"),
    },
  });

  test('a call that is repeated with one argument changed keeps the others', async () => {
    const report = (address: string) => ({ tool: 'report_fault', args: { address, symptom: 'No dial tone' } });
    const agent = (symptom: string, kept: string): Sketch => ({
      top: tool('report_fault', kept),
      steps: [report('14 Quarry Lane'), report('41 Mill Road'), 'transfer'],
      send: '{ ...state }',
      questions: {
        symptom: { ask: 'What is wrong?', fact: symptom },
        address: { ask: 'Where?', fact: 'report_fault(address)' },
      },
      explore: { runs: 30 },
    });
    expect(await findings(agent('symptom', 'Object.assign(state, args);'))).toEqual([]);
    expect(await findings(agent('fault.symptom', 'state.fault = args;'))).toEqual([]);
    expect(await findings(agent('report_fault(symptom)', 'state.fault = args;'))).toEqual([]);
  });
});

describe('a question that applies only sometimes', () => {
  const choose = (kind: string) => ({ tool: 'choose', args: { kind } });
  const asking = (when?: Record<string, string>) => ({
    questions: { kind: { ask: 'Which kind?', fact: 'kind' }, city: { ask: 'Which city?', fact: 'city', when } },
  });
  const agent = {
    top: tool(
      'choose',
      'state.kind = args.kind;',
      "parameters: { properties: { kind: { enum: ['refund', 'post'] } } }",
    ),
    send: "{ kind: state.kind, city: state.kind === 'refund' ? undefined : state.city }",
    steps: [choose('post'), save('Lisbon'), 'transfer'],
    explore: { runs: 30 },
    ...PROMISE,
  } satisfies Sketch;

  pairs(
    {
      'in a written journey': {
        journeys: { post: agent.steps, refund: [save('Lisbon'), choose('refund'), 'transfer'] },
        broken: asking(),
        finds: [...LOST, 'promise-too-wide city'],
        sound: asking({ kind: 'post' }),
      },
      'a fact that is gathered before the kind is known': {
        steps: [save('Lisbon'), choose('post'), 'transfer'],
        broken: asking(),
        finds: [...LOST, 'promise-too-wide city'],
        sound: asking({ kind: 'post' }),
      },
    },
    agent,
  );

  test('with no `when`, a generated path gives a warning and the line to add', async () => {
    expect(await findings({ ...agent, ...asking() })).toEqual(LOST);
    expect(await messages('fact-lost', { ...agent, ...asking() })).toMatch(
      /^warning [^]*add to questions.city: when: \{ kind: 'post' \}\.$/,
    );
  });
});

pairs({
  "a transfer's argument supports a promise only if it is required": {
    ...PROMISE,
    steps: [{ tool: 'pass_on', args: { to: 'Lisbon' } }],
    handoff: { tool: 'pass_on' },
    question: { fact: 'pass_on(to)' },
    broken: { top: tool('pass_on', 'return { package: args };', 'parameters: { properties: { to: {} } }') },
    finds: ['promise-too-wide pass_on(to)', 'fact-via-model pass_on(to)'],
    sound: {
      top: tool('pass_on', 'return { package: args };', "parameters: { properties: { to: {} }, required: ['to'] }"),
    },
  },
});
