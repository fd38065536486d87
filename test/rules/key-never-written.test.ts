import { expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';
import { tool } from '../support/agent.js';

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
