import { expect, test } from 'vitest';
import { LOST, messages, pairs } from '../probe/cases.js';
import { CONTACTS, helpDesk, TICKETS } from '../support/desk.js';

const sending = (ticket: string) => ({
  ...helpDesk,
  transfer: `const { id } = await must('contacts', { city: state.city }); await must('tickets', ${ticket});`,
});
const linked = sending('{ call: state.call, requester: id }');
const apart = sending('{ call: state.call }');

pairs({
  'the ticket has the id of the contact that has the answer': {
    ...linked,
    broken: {},
    finds: ['fact-linked city'],
    sound: { handoff: { package: [{ request: CONTACTS }, { request: TICKETS }] }, question: { field: 'city' } },
  },
  'without that id the answer is lost': { broken: apart, finds: LOST, sound: linked, remains: ['fact-linked city'] },
});

test('names the record, as a loss does', async () => {
  expect(await messages('fact-linked', linked)).toMatchInlineSnapshot(`
    "warning agent/tools.ts
    The package has only the key of the record that answers "Which city?", so the desk asks again unless it sees that record.
    saved to   POST https://desk.example/contacts   agent/tools.ts:5
    Copy city into the package. If the desk does see that record, list it in handoff.package."
  `);
  expect(await messages('fact-lost', apart)).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The desk will ask "Which city?", which the customer already answered.
    written   city   agent/tools.ts:1   save
    stopped   transfer reads it and drops it   agent/tools.ts:5
    it went   saved to 'POST https://desk.example/contacts', not copied to 'POST https://desk.example/tickets'   agent/tools.ts:5
    Put city in the package."
  `);
});
