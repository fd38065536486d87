import { expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';

pairs({
  'counted in bytes': {
    value: '東京',
    broken: { handoff: { maxBytes: 16 } },
    finds: ['package-too-large'],
    sound: { handoff: { maxBytes: 17 } },
  },
});

test('names the largest field', async () => {
  expect(
    await messages('package-too-large', {
      send: "{ city: state.city, log: 'x'.repeat(100) }",
      handoff: { maxBytes: 64 },
    }),
  ).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The package is 126 bytes and the desk takes 64, so it will be cut or refused, and the customer asked again.
    largest   log
    Send the fields that the desk needs, not whole records or transcripts."
  `);
});
