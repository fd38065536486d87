import { expect, test } from 'vitest';
import { messages, pairs, save } from '../probe/cases.js';
import { helpDesk, OPEN, TICKET } from '../support/desk.js';

const finds = ['action-repeated'];
const thrice = (headers: string) => ({
  transfer: `for (let attempt = 0; attempt < 3; attempt++) await must('tickets', { ...${TICKET}, attempt }, ${headers});`,
});

pairs(
  {
    'a retry loop that goes on after a success': {
      broken: thrice("{ 'Idempotency-Key': crypto.randomUUID() }"),
      finds,
      sound: thrice("{ 'Idempotency-Key': state.call }"),
    },
    'a journey that transfers twice': {
      steps: [save('Lisbon'), 'transfer', 'transfer'],
      broken: {},
      finds,
      sound: { transfer: `if (state.ticket) return { ok: true }; ${OPEN} state.ticket = id; return { ok: true };` },
    },
  },
  helpDesk,
);

test('a repeat that no journey makes is advice', async () => {
  expect(await messages('action-repeated', helpDesk)).toMatchInlineSnapshot(`
    "advice agent/tools.ts
    If the model repeats its call, transfer makes a second record, so the customer's request will be handled twice.
    sent twice   POST https://desk.example/tickets
    Remember the record that was made and reuse it, or send an idempotency key that is the same each time."
  `);
});
