import { expect, test } from 'vitest';
import { WRONG, messages, pairs, save } from '../probe/cases.js';

const keepsFirst = { save: 'state.city = args.value; state.first ??= args.value;', send: '{ city: state.first }' };

pairs({
  'a first value that is kept, where the journey gives it twice': {
    steps: [save('Lisbon'), save('Lisbon'), 'transfer'],
    broken: keepsFirst,
    finds: WRONG,
    sound: {},
  },
  'a placeholder in the named field': {
    question: { field: 'city' },
    broken: "{ city: 'TBD' }",
    finds: WRONG,
    sound: {},
  },
  'reported in place of a loss on another journey': {
    question: { field: 'city' },
    journeys: {
      lost: [save('Porto'), 'transfer'],
      wrong: [save('Lisbon'), { tool: 'transfer', args: { fill: true } }],
    },
    broken: "{ city: args.fill ? 'TBD' : null }",
    finds: WRONG,
    sound: {},
  },
});

test('names a placeholder', async () => {
  expect(await messages('fact-wrong', { question: { field: 'city' }, send: "{ city: 'TBD' }" })).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The desk will be given a wrong answer to "Which city?", and the customer will have to correct it.
    written   city   agent/tools.ts:1   save
    field     city is filled, but stays the same when the fact changes
    Fill city from city as it stands at the handoff."
  `);
});

test('names the other key', async () => {
  expect(
    await messages('fact-wrong', {
      question: { field: 'city' },
      start: { home: 'Porto' },
      send: '{ city: state.home }',
    }),
  ).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The desk will be given a wrong answer to "Which city?", and the customer will have to correct it.
    written   city   agent/tools.ts:1   save
    field     city follows home instead
    Fill city from city as it stands at the handoff."
  `);
});

test('names an earlier value', async () => {
  expect(await messages('fact-wrong', { ...keepsFirst, steps: [save('Porto'), save('Lisbon'), 'transfer'] }))
    .toMatchInlineSnapshot(`
    "error agent/tools.ts
    The desk will be given a wrong answer to "Which city?", and the customer will have to correct it.
    written   city   agent/tools.ts:1   save
    field     city holds an earlier value of the fact, not the last
    Fill city from city as it stands at the handoff."
  `);
});

test('names a correction that is not taken', async () => {
  expect(await messages('fact-wrong', keepsFirst)).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The desk will be given a wrong answer to "Which city?", and the customer will have to correct it.
    written   city   agent/tools.ts:1   save
    field     city keeps the first value when the step is repeated with a corrected one
    Fill city from city as it stands at the handoff."
  `);
});
