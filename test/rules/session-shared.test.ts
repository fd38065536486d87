import { expect, test } from 'vitest';
import { findings, messages, pairs, save, type Sketch } from '../probe/cases.js';

const SHARED = ['session-shared save(value)'];
const draft = {
  top: 'const ticket = { v: 1 };',
  transfer: 'if (state.city) ticket.city = state.city; return { package: { ...ticket } };',
  explore: { runs: 5 },
} satisfies Sketch;
const keyedBy = (key: string) =>
  ({
    top: 'const cities = new Map();',
    save: `cities.set(${key}, args.value);`,
    send: `{ v: 1, city: cities.get(${key}) }`,
    question: { fact: 'save(value)' },
    start: { callId: 'CA-3071' },
    explore: { runs: 5 },
  }) satisfies Sketch;

pairs({
  "the last customer's ticket is filled in again": {
    ...draft,
    broken: {},
    finds: SHARED,
    sound: { transfer: 'return { package: { ...ticket, city: state.city } };' },
  },
  'a store has one key for every call': { broken: keyedBy("'now'"), finds: SHARED, sound: keyedBy('state.callId') },
  'each call has a process of its own': {
    ...draft,
    broken: {},
    finds: SHARED,
    sound: { agent: { framework: 'plain', module: '../agent/tools.ts', ownProcess: true } },
  },
  'the journey lets the other customer in': {
    steps: [save('Lisbon'), { otherCustomer: [save('Porto')] }, 'transfer'],
    broken: { ...keyedBy("'now'"), explore: { runs: 0 } },
    finds: SHARED,
    sound: { ...keyedBy('state.callId'), explore: { runs: 0 } },
  },
});

test('an id that the contract does not give is not taken for one that all share', async () => {
  expect(await findings({ ...keyedBy('state.threadId'), rules: { 'key-never-written': 'off' } })).toEqual([]);
});

test('gives the shortest pair of conversations', async () => {
  expect(await messages('session-shared', draft)).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The desk is sent another customer's save(value), so this customer is taken for them and may hear their details.
    shown in   city
    when       1. For another customer, the model calls save with value "Mjtcpo", then calls transfer.
               2. The model calls transfer.
    replay     [{"otherCustomer":[{"tool":"save","args":{"value":"Mjtcpo"}},"transfer"]},"transfer"]
    Keep each conversation's values in its session or under its id, and not in a module's variable. If each has a process of its own, set agent.ownProcess."
  `);
});

test("another customer's step that fails stops the check", async () => {
  const steps = [{ otherCustomer: [save(7)] }, save('Lisbon'), 'transfer'];
  expect(await findings({ schema: 'z.string()', steps })).toEqual([
    expect.stringMatching(/^overlap-failed: .*with the other customer, save threw: its schema refuses/),
  ]);
});
