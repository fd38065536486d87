import { expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';
import { alsoAnswering, helpDesk } from '../support/desk.js';

const finds = ['handoff-anonymous'];
const nameless = { transfer: "await must('tickets', { city: state.city, urgent: true });" };

pairs(
  {
    'a ticket with no id or name': { broken: nameless, finds, sound: {} },
    "the desk's own id names nobody, and the conversation's does": {
      ...alsoAnswering({ 'POST https://desk.example/*': { json: {} } }),
      broken: { transfer: "const { id } = await must('tickets', { city: state.city }); await must(id + '/open', {});" },
      finds,
      sound: { transfer: "await must('tickets', { city: state.city }); await must(state.call + '/open', {});" },
    },
  },
  helpDesk,
);

test('is advice if the desk gets what was gathered, and the agent never learnt who it was', async () => {
  expect(await messages('handoff-anonymous', { ...helpDesk, ...nameless, start: {} })).toMatch(/^advice /);
});

test('points at what is sent', async () => {
  expect(await messages('handoff-anonymous', { ...helpDesk, ...nameless })).toMatchInlineSnapshot(`
    "warning agent/tools.ts
    Nothing that transfer sends says who the customer is or which conversation this is, so the person who takes over must start by asking.
    it sends   POST https://desk.example/tickets   agent/tools.ts:5
    Send the conversation's id, or the customer's name, number or address."
  `);
});
