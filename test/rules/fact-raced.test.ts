import { expect, test } from 'vitest';
import { findings, messages, pairs, save, type Sketch } from '../probe/cases.js';
import { tool } from '../support/agent.js';

const RACED = ['fact-raced trip.city'];
const seat = { tool: 'seat', args: { seat: '14C' } };
const PAUSE = 'await new Promise((done) => setTimeout(done, 20));';
const writing = (keep: string, more = '') =>
  ({
    top: `const keep = async (state, part) => { ${keep} };${tool('seat', 'await keep(state, args);')}${more}`,
    save: 'await keep(state, { city: args.value });',
    send: '{ ...state.trip }',
    question: { fact: 'trip.city' },
    steps: [save('Lisbon'), seat, { customer: 'A person, please.' }, 'transfer'],
    rules: { 'turn-unrecorded': 'off' },
  }) satisfies Sketch;
const STALE = `const trip = state.trip; ${PAUSE} state.trip = { ...trip, ...part };`;
const [stale, fresh] = [writing(STALE), writing(`${PAUSE} state.trip = { ...state.trip, ...part };`)];
const explore = { runs: 5 };
const steps = [{ together: [save('Lisbon'), seat] }, 'transfer'];

pairs({
  'two calls of one turn each write back what they read': { explore, broken: stale, finds: RACED, sound: fresh },
  'the journey makes them at once': { broken: { ...stale, steps }, finds: RACED, sound: { ...fresh, steps } },
  'the model is told to make one call at a time': {
    explore,
    broken: stale,
    finds: RACED,
    sound: writing(STALE, 'export const settings = { parallelToolCalls: false };'),
  },
  'the transfer starts before a save has ended': {
    explore,
    schema: 'z.string()',
    broken: { save: `${PAUSE} state.city = args.value;` },
    finds: ['fact-raced city'],
    sound: {},
  },
});

test('is a warning with a replay, and an error once that is a journey', async () => {
  expect(await messages('fact-raced', { ...stale, explore })).toMatchInlineSnapshot(`
    "warning agent/tools.ts
    If the model calls save and seat in one reply, the desk will ask "Which city?", which the customer already answered.
    when     1. In one reply, the model calls save with value "Lisbon", and calls seat with seat "14C".
             2. The model calls transfer.
    replay   [{"together":[{"tool":"save","args":{"value":"Lisbon"}},{"tool":"seat","args":{"seat":"14C"}}]},"transfer"]
    One call writes over what another saved. Save only what changed, make the writes wait for each other, or turn parallel tool calls off."
  `);
  expect(await messages('fact-raced', { ...stale, steps })).toMatch(/^error /);
});

test('calls that cannot be made at once stop the check', async () => {
  const gated = { top: tool('seat', '', "requires: ['city']"), steps };
  expect(await findings(gated)).toEqual([expect.stringMatching(/^overlap-failed: .*at once, .* gate is closed/)]);
});
