import { expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';
import { helpDesk, OPEN } from '../support/desk.js';

const saying = (...lines: string[]) => ({
  transfer: `${JSON.stringify(lines)}.forEach(send); return { package: { city: state.city } };`,
});
const twice = saying('I am connecting you to a colleague in sales now.', 'I am connecting you to a colleague now.');

pairs({
  'nearly the same words twice': {
    broken: twice,
    finds: ['notice-repeated'],
    sound: saying('One moment while I connect you.', 'A colleague will join you here.'),
  },
  'in other words, with nothing sent in between': {
    ...helpDesk,
    broken: { transfer: `${OPEN} send("I'm transferring you now."); send('I have put you through to a person.');` },
    finds: ['notice-repeated'],
    sound: { transfer: `send("I'm transferring you now."); ${OPEN} send('I have put you through to a person.');` },
  },
});

test('quotes the second notice', async () => {
  expect(await messages('notice-repeated', twice)).toMatchInlineSnapshot(`
    "warning agent/tools.ts
    The customer is told of the handoff twice in one turn, and may think that it went wrong: "I am connecting you to a colleague now."
    Give the notice in one place, and note in the session that it was given."
  `);
});
