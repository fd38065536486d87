import { expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';

const telling = (when: string) => ({
  explore: { runs: 10 },
  transfer: `if (${when}) send('I am passing you to our team.'); return { package: { city: state.city ?? 'not given' } };`,
});

pairs({
  'a customer who asks for a person at once hears nothing': {
    broken: telling('state.city'),
    finds: ['handoff-unannounced'],
    sound: telling('true'),
  },
});

test('names the transfer that does tell the customer', async () => {
  expect(await messages('handoff-unannounced', telling('state.city'))).toMatchInlineSnapshot(`
    "warning agent/tools.ts
    transfer hands the customer over without a word, so they will think that the agent has stopped answering.
    told by   transfer, in another journey
    when      1. The model calls transfer.
    replay    ["transfer"]
    Give the notice on this path too, from the code that all transfers share."
  `);
});
