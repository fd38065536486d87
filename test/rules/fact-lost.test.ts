import { expect, test } from 'vitest';
import { LOST, messages, pairs, save } from '../probe/cases.js';

pairs({
  'a fact that no field follows': { broken: "{ city: 'Lisbon' }", finds: LOST, sound: {} },
  'one finding, however many journeys show it': {
    journeys: { a: [save('Lisbon'), 'transfer'], b: [save('Porto'), 'transfer'] },
    broken: '{ v: 1 }',
    finds: LOST,
    sound: {},
  },
});

test('says that the handoff never reads it, and what it reads instead', async () => {
  expect(await messages('fact-lost', { send: '{ city: state.city_name }' })).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The desk will ask "Which city?", which the customer already answered.
    written    city   agent/tools.ts:1   save
    stopped    transfer never reads it   agent/tools.ts:2
    it reads   city_name, which no tool writes
    Read city in transfer, and send it."
  `);
});

test('says that it is withheld', async () => {
  expect(await messages('fact-lost', { send: "{ withheld: ['city'] }" })).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The desk will ask "Which city?", which the customer already answered.
    written   city   agent/tools.ts:1   save
    stopped   transfer withholds it   agent/tools.ts:2
    Let city into the package."
  `);
});

test('says that it is read and dropped', async () => {
  expect(await messages('fact-lost', { send: '{ known: Boolean(state.city) }' })).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The desk will ask "Which city?", which the customer already answered.
    written   city   agent/tools.ts:1   save
    stopped   transfer reads it and drops it   agent/tools.ts:2
    Put city in the package."
  `);
});

test('says that it is in another field', async () => {
  expect(await messages('fact-lost', { question: { field: 'town' } })).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The desk will ask "Which city?", which the customer already answered.
    written   city   agent/tools.ts:1   save
    stopped   it arrives in city, not in town   agent/tools.ts:2
    Fill the field that the desk reads or correct the question's field."
  `);
});

test('says what it only influences', async () => {
  expect(await messages('fact-lost', { send: "{ queue: state.city === 'Lisbon' ? 'south' : 'north' }" }))
    .toMatchInlineSnapshot(`
      "error agent/tools.ts
      The desk will ask "Which city?", which the customer already answered.
      written   city   agent/tools.ts:1   save
      stopped   it changes queue, but no field shows it   agent/tools.ts:2
      Send city itself or name the field that stands for it in the question's field."
    `);
});

test('says that the argument is dropped', async () => {
  expect(await messages('fact-lost', { save: '', send: '{ v: 1 }', question: { fact: 'save(value)' } }))
    .toMatchInlineSnapshot(`
      "error agent/tools.ts
      The desk will ask "Which city?", which the customer already answered.
      given     save(value)   agent/tools.ts:1
      stopped   the tool takes the argument, and neither saves nor sends it
      Save save(value), and send it from transfer."
    `);
});

test('says that only typed free text mentions it', async () => {
  expect(
    await messages('fact-lost', {
      send: '{ note: args.note }',
      steps: [save('Lisbon'), { tool: 'transfer', args: { note: 'To Lisbon' } }],
    }),
  ).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The desk will ask "Which city?", which the customer already answered.
    written   city   agent/tools.ts:1   save
    stopped   note mentions it only because the journey's free text does   agent/tools.ts:2
    Send city from code."
  `);
});
