import { expect, test } from 'vitest';
import { UNKNOWN, messages, pairs, withPin } from '../probe/cases.js';
import { tool } from '../support/agent.js';

/** Takes Lisbon and Libson, and nothing that a replay would make up. */
const check = "if (!/^L(?=.*s)(?=.*b)i..on$/.test(state.city)) throw new Error('No such city');";

pairs({
  'one warning, and a promise that it leaves unproved': {
    transfer: `${check} return { package: { city: state.city }, open: ['city'] };`,
    wording: { line: { spoken: 'before', source: { text: 'They have it all.' }, promises: 'everything' } },
    broken: { handoff: { stillNeeds: 'open' } },
    finds: ['promise-too-wide city', ...UNKNOWN],
    sound: { otherValues: { city: ['Libson'] } },
  },
  'a secret that has a value in no journey': {
    ...withPin,
    explore: { runs: 20 },
    broken: { top: withPin.top + tool('send_code', "state.otp = '582901';"), secrets: ['pin', 'otp'] },
    finds: ['fact-unknown otp'],
    sound: {},
  },
});

test('says why, for a question', async () => {
  expect(await messages('fact-unknown', { transfer: `${check} return { package: { city: state.city } };` }))
    .toMatchInlineSnapshot(`
    "warning agent/tools.ts
    It is not known whether the desk gets the answer to "Which city?", so no wording that covers it can be approved.
    because   the package shows it, but no other valid value of save(value) is known to prove that with
    In the contract's otherValues, list a second value that the tool accepts, with a backend reply for it if it needs one."
  `);
});

test('says why, for a secret', async () => {
  expect(
    await messages('fact-unknown', {
      top: tool('send_code', "state.otp = '582901';"),
      secrets: ['otp'],
      explore: { runs: 20 },
    }),
  ).toMatchInlineSnapshot(`
    "warning specs/desk.contract.ts
    The secret otp has no value in any journey, so it is not known whether it would leak.
    Add a journey that gives it one, or correct its name."
  `);
});
