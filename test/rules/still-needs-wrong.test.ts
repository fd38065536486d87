import { expect, test } from 'vitest';
import { messages, pairs, save } from '../probe/cases.js';

const journeys = { full: [save('Lisbon'), 'transfer'], bare: ['transfer'] };
const listing = (list: string) => ({
  handoff: { stillNeeds: 'open' },
  transfer: `return { package: { city: state.city }, open: ${list} };`,
});

pairs(
  {
    'an open question that is left out': {
      broken: listing('[]'),
      finds: ['still-needs-wrong city'],
      sound: listing("state.city ? [] : ['city']"),
    },
    'an answered question that is listed': {
      broken: listing("['Which city?']"),
      finds: ['still-needs-wrong city'],
      sound: listing("state.city ? ['something else'] : ['Which city?']"),
    },
    'an entry that listedAs names': {
      ...listing("state.city ? [] : [{ id: 'destination' }]"),
      broken: {},
      finds: ['still-needs-wrong city'],
      sound: { question: { listedAs: 'destination' } },
    },
    'a missing list is not an empty one': {
      journeys: { full: [save('Lisbon'), 'transfer'] },
      broken: listing('undefined'),
      finds: ['still-needs-wrong'],
      sound: listing('[]'),
    },
  },
  { journeys },
);

test('says what is left out', async () => {
  expect(await messages('still-needs-wrong', { ...listing('[]'), journeys })).toMatchInlineSnapshot(`
    "error agent/tools.ts
    open leaves out "Which city?", so the customer is not warned that the desk will ask.
    Compute the list from the package that is sent. If it names the question another way, add that to the question's listedAs."
  `);
});

test('says what is asked for nothing', async () => {
  expect(await messages('still-needs-wrong', listing("['city']"))).toMatchInlineSnapshot(`
    "error agent/tools.ts
    open lists "Which city?", which the package answers, so the customer will be asked again for nothing.
    Compute the list from the package that is sent. If it names the question another way, add that to the question's listedAs."
  `);
});

test('says that the list is missing', async () => {
  expect(await messages('still-needs-wrong', listing('undefined'))).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The result of transfer has no open, so nobody is told what the desk must still ask.
    Return the list, empty if need be, or correct handoff.stillNeeds."
  `);
});
