import { expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';

const city = { city: { ask: 'Which city?', fact: 'city' } };
const seat = { ask: 'Which seat?', fact: 'seat' };

pairs({
  'a fact that no journey holds': {
    broken: { questions: { ...city, seat } },
    finds: ['question-unanswerable seat'],
    sound: { questions: { ...city, seat: { ...seat, alwaysAsk: true } } },
  },
});

test('suggests the key that was meant', async () => {
  expect(await messages('question-unanswerable', { question: { fact: 'citty' } })).toMatchInlineSnapshot(`
    "error specs/desk.contract.ts
    The desk will always ask "Which city?": no journey holds citty when the package is sent.
    likely   city
    Add a journey that answers it, correct the question's fact, or mark it alwaysAsk."
  `);
});
