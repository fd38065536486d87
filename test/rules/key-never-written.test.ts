import { describe, expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';
import { tool } from '../support/agent.js';
import * as source from './source.js';

const dead = { send: '{ city: state.city, seat: state.seat_no }' };

pairs({
  'a key that nothing writes': {
    broken: dead,
    finds: ['key-never-written seat_no'],
    sound: { ...dead, start: { seat_no: '14C' } },
  },
  'a key that only an unused tool writes': {
    ...dead,
    broken: {},
    finds: ['key-never-written seat_no'],
    sound: { top: tool('pick', 'state.seat_no = args.seat;') },
  },
});

test('names the key that was meant', async () => {
  expect(await messages('key-never-written', { ...dead, top: tool('pick', 'state.seat_number = args.seat;') }))
    .toMatchInlineSnapshot(`
    "warning agent/tools.ts
    seat_no is read by transfer, but nothing writes it, so whatever it should tell is always missing.
    likely   seat_number, which is written
    Read seat_number, or write seat_no. If it comes from outside, put it in the contract's start."
  `);
});

describe('with no contract', () => {
  const { agent, transfer } = source;
  const save = source.tool('pick', 'trip.seat_number = input.seat;', ['seat']);
  const tell = (key: string) => source.tool('tell', `return trip.${key};`);
  const start = (keys: string) => `run(ferry, 'Hello', { context: { ${keys} } });`;
  source.scans({
    'a key that looks like one which nothing reads': [agent(save, tell('seat_no')), 'key-never-written seat_no'],
    'a key that may come from outside': [agent(save, tell('locale'))],
    'a key that the session starts with': [agent(save, tell('seat_no'), start('seat_no: "1A"'))],
    'a service': [agent(save, tell('seat_plans.reserve()'))],
    'a like key in another agent': [{ 'ferry.ts': agent(save), 'hotel.ts': agent(tell('seat_no')) }],
    'a key that a transfer reads, where the start is in view': [
      agent(transfer('return { ref: trip.ref, caller: trip.caller };'), start('caller: "0700"')),
      'key-never-written ref',
    ],
  });
});
