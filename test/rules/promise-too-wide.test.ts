import { expect, test } from 'vitest';
import { LOST, messages, pairs, save } from '../probe/cases.js';
import { findingsFor, tool } from '../support/agent.js';

const WIDE = 'promise-too-wide city';
const LOOSE = ['promise-too-wide seat', 'fact-unaccounted seat'];
const before = (text: string, promises: 'everything' | string[]) => ({
  wording: { line: { spoken: 'before' as const, source: { text }, promises } },
});
const everything = before('One moment.', 'everything');
const seat = {
  top: tool('pick', 'state.seat = args.seat;'),
  steps: [save('Lisbon'), { tool: 'pick', args: { seat: '14C' } }, 'transfer'],
};

pairs({
  'a promised question that is lost': {
    ...before('They have your city.', ['city']),
    broken: '{ v: 1 }',
    finds: [...LOST, WIDE],
    sound: {},
  },
  'a loss that is not promised': {
    send: '{ v: 1 }',
    broken: everything,
    finds: [...LOST, WIDE],
    sound: before('Putting you through.', []),
    remains: LOST,
  },
  'on every path': {
    ...everything,
    journeys: { a: [save('Lisbon'), 'transfer'], b: [save('Porto'), { tool: 'transfer', args: { urgent: true } }] },
    broken: '{ city: args.urgent ? null : state.city }',
    finds: [...LOST, WIDE],
    sound: {},
  },
  'text that reads as a blanket promise': {
    ...seat,
    broken: before("You won't need to repeat yourself.", ['city']),
    finds: LOOSE,
    sound: before('They have your city.', ['city']),
    remains: ['fact-unaccounted seat'],
  },
  'an unaccounted argument': { ...seat, ...everything, broken: {}, finds: LOOSE, sound: '{ ...state }' },
  'an unaccounted set value': {
    ...everything,
    modelSets: ['seat'],
    steps: [save('Lisbon'), { set: { seat: '14C' } }, 'transfer'],
    broken: {},
    finds: LOOSE,
    sound: '{ ...state }',
  },
  'what the customer never said': {
    ...everything,
    broken: seat,
    finds: LOOSE,
    sound: { top: tool('pick', "state.seat = '14C';"), steps: [save('Lisbon'), 'pick', 'transfer'] },
    remains: ['fact-unaccounted seat'],
  },
  'a question that is only open': {
    ...everything,
    journeys: { full: [save('Lisbon'), 'transfer'], bare: ['transfer'] },
    broken: '{ v: 1 }',
    finds: [...LOST, WIDE],
    sound: {},
  },
  'a question that rests on free text': {
    ...everything,
    question: { field: 'city' },
    steps: [save('Lisbon'), { tool: 'transfer', args: { note: 'To Lisbon' } }],
    broken: '{ city: args.note }',
    finds: [WIDE, 'fact-via-model city'],
    sound: '{ ...state, ...args }',
  },
});

test('quotes the promise, and lists what breaks it', async () => {
  expect(
    await messages('promise-too-wide', {
      ...seat,
      send: '{ v: 1 }',
      ...before("One moment. You won't need to repeat yourself.", ['city']),
    }),
  ).toMatchInlineSnapshot(`
    "error specs/desk.contract.ts
    Wording "line" promises more than the desk gets: "You won't need to repeat yourself."
    reads       "won't need to repeat yourself" as a promise of everything
    lost        city   "Which city?"
    not sent    seat
    handoff     agent/tools.ts:2
    supported   "I'll put you through to a colleague, who will ask for your details.", with promises: []
    Pass these on, or narrow the wording and its promises to what arrives. What the desk does not need can be declared in internal."
  `);
});

test.each([
  ['{ stage: state.stage }', ['promise-too-wide label', 'fact-unaccounted label']],
  ['{ stage: state.stage, label: state.label }', []],
])(
  'a label made from an id is what the customer said, even if the id also decides a field: %s',
  async (sent, expected) => {
    const tools =
      "const charges = { ch_1: ['Tidewater Cafe', 'blocked'], ch_2: ['Northline Rail', 'filed'] };\n" +
      tool('dispute', '[state.label, state.stage] = charges[args.id];') +
      tool('transfer', `return { package: ${sent} };`);
    expect(
      await findingsFor({
        tools,
        journeys: { usual: [{ tool: 'dispute', args: { id: 'ch_1' } }, 'transfer'] },
        questions: { stage: { ask: 'How far has it got?', fact: 'stage' } },
        wording: { offer: { spoken: 'before', source: { text: 'I will pass it on.' }, promises: 'everything' } },
        rules: { 'wording-unapproved': 'off' },
      }),
    ).toEqual(expected);
  },
);

test.each(['before', 'after'] as const)('the line that a refusal offers for %s wording is accepted', async (spoken) => {
  const saying = (text: string, promises: string[]) => ({
    start: { tier: 'gold' },
    questions: {
      city: { ask: 'Which city?', fact: 'city', spokenAs: ['where you live'] },
      tier: { ask: 'Which tier?', fact: 'tier', spokenAs: ['your tier'] },
    },
    wording: { line: { spoken, source: { text }, promises } },
  });
  const rule = spoken === 'before' ? 'promise-too-wide' : 'promise-mismatch';
  const refusal = await messages(rule, saying('My colleague is up to speed.', []));
  const [, text, promises = '[]'] = /^supported +(".*?")(?:, with promises: (.*))?$/m.exec(refusal)!;
  expect(text).toContain('where you live');
  expect(await messages(rule, saying(JSON.parse(text), JSON.parse(promises)))).toBe('');
});
