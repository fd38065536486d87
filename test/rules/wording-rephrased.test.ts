import { expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';

const inResult = (rephrased?: boolean) => ({
  transfer: "return { package: { city: state.city }, say: 'Putting you through.' };",
  wording: { line: { spoken: 'after' as const, source: { result: 'say' }, rephrased } },
});

pairs({
  'a line in a tool’s result': { ...inResult(), broken: {}, finds: ['wording-rephrased'], sound: inResult(false) },
});

test('names the wording', async () => {
  expect(await messages('wording-rephrased', inResult())).toMatchInlineSnapshot(`
    "warning specs/desk.contract.ts
    A model may reword "line", so the customer can hear a wider promise than the approved one.
    Send the line from code. If code already speaks it word for word, say rephrased: false."
  `);
});
