import { expect, test } from 'vitest';
import { messages, pairs, withPin } from '../probe/cases.js';
import { tool } from '../support/agent.js';

const unnamed = { ...withPin, handoff: { withheld: 'withheld' }, send: '{ city: state.city, withheld: [] }' };

pairs(
  {
    'a secret that is not named': {
      broken: {},
      finds: ['withheld-unnamed pin'],
      sound: "{ city: state.city, withheld: ['pin'] }",
    },
    'only where withheld is declared': { broken: {}, finds: ['withheld-unnamed pin'], sound: { handoff: {} } },
    'only a secret that is held at the send': {
      broken: {},
      finds: ['withheld-unnamed pin'],
      sound: { top: withPin.top + tool('forget', 'delete state.pin;'), steps: withPin.steps.toSpliced(2, 0, 'forget') },
    },
    'only a key, not an argument': {
      broken: {},
      finds: ['withheld-unnamed pin'],
      sound: { top: tool('verify', "state.verified = args.pin === '4821';"), secrets: ['verify(pin)'] },
    },
    'a secret as a question’s fact': {
      handoff: {},
      broken: { question: { fact: 'pin' } },
      finds: [expect.stringContaining('questions.city: "pin" is a secret') as string],
      sound: {},
    },
  },
  unnamed,
);

test('names the key and the list', async () => {
  expect(await messages('withheld-unnamed', unnamed)).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The desk is not told that pin was collected and withheld, so it may ask the customer for it again.
    Add the name pin to withheld."
  `);
});
