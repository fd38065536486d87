import { expect, test } from 'vitest';
import { messages, pairs, withPin } from '../probe/cases.js';

const noted = {
  ...withPin,
  steps: [...withPin.steps.slice(0, -1), { tool: 'transfer', args: { note: 'Upset' } }],
  send: '{ city: state.city, note: args.note }',
};

pairs({
  'free text that is passed on': {
    ...noted,
    broken: {},
    finds: ['secret-via-model pin'],
    sound: "{ city: state.city, note: args.note.replaceAll(state.pin, '') }",
  },
});

test('names the argument', async () => {
  expect(await messages('secret-via-model', noted)).toMatchInlineSnapshot(`
    "warning agent/tools.ts
    If the model repeats pin in transfer(note), the desk will see the customer's secret.
    Compose that text from fields in code, or remove the secrets from it before it is sent."
  `);
});
