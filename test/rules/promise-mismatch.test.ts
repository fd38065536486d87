import { expect, test } from 'vitest';
import { LOST, messages, pairs, save } from '../probe/cases.js';

const MISMATCH = ['promise-mismatch city'];
const ALL = "You won't need to repeat anything.";
const ASKS = 'They will ask for your city.';
const PLAIN = 'Putting you through.';
const after = {
  wording: { line: { spoken: 'after', source: { sent: true } } } as const,
  question: { spokenAs: 'your city' },
  journeys: { full: [save('Lisbon'), 'transfer'], bare: ['transfer'] },
};
const saying = (held: string, open: string, sent = 'state.city') => ({
  transfer: `send(state.city ? "${held}" : "${open}"); return { package: { city: ${sent} } };`,
});
const failing = (line: string) => ({
  transfer: `send(state.city ? "${ALL}" : "${line}"); return state.city ? { package: { city: state.city } } : { error: 'No city' };`,
});

pairs(
  {
    'a blanket promise while a question is open': {
      broken: saying(ALL, ALL),
      finds: MISMATCH,
      sound: saying(ALL, ASKS),
    },
    'a blanket promise while a question is lost': {
      broken: saying(ALL, ASKS, 'null'),
      finds: [...LOST, ...MISMATCH],
      sound: saying(ASKS, ASKS, 'null'),
      remains: LOST,
    },
    'a wide promise that goes on to name the open question': {
      broken: saying(ALL, 'They have everything you told me. They will ask for your name.'),
      finds: MISMATCH,
      sound: saying(ALL, `They have everything you told me. ${ASKS}`),
    },
    'an open question that is not named': {
      ...saying(PLAIN, PLAIN),
      broken: {},
      finds: MISMATCH,
      sound: { question: {} },
    },
    'an answered question named as still to ask': {
      broken: saying(ASKS, ASKS),
      finds: MISMATCH,
      sound: saying('They have your city.', ASKS),
    },
    'a promise with no package delivered': {
      broken: failing(ALL),
      finds: ['promise-mismatch'],
      sound: failing("I couldn't pass your details on."),
    },
  },
  after,
);

test('quotes the line, and says how it is wrong', async () => {
  expect(await messages('promise-mismatch', { ...after, ...saying(ALL, ALL) })).toMatchInlineSnapshot(`
    "error specs/desk.contract.ts
    Wording "line" misleads the customer about what the desk will ask: "You won't need to repeat anything."
    it          promises everything, and the desk will ask "Which city?"
    reads       "won't need to repeat anything" as a promise of everything
    handoff     agent/tools.ts:2
    supported   "You're through. They will ask for your city."
    Compose the line from the list of open questions, and name each as its spokenAs does."
  `);
});
