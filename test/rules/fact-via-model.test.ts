import { expect, test } from 'vitest';
import { messages, pairs, save } from '../probe/cases.js';

const steps = [save('Lisbon'), { tool: 'transfer', args: { note: 'Flying to Lisbon' } }];

pairs({
  'the fact is the free text': {
    steps,
    send: '{ city: args.note }',
    question: { fact: 'transfer(note)' },
    internal: { city: 'Ours.' },
    broken: {},
    finds: ['fact-via-model transfer(note)'],
    sound: { question: {}, send: '{ ...state, ...args }', internal: {} },
  },
  'the named field follows the free text': {
    steps,
    question: { field: 'city' },
    broken: '{ city: args.note }',
    finds: ['fact-via-model city'],
    sound: '{ city: state.city, note: args.note }',
  },
});

test('names the argument', async () => {
  expect(await messages('fact-via-model', { steps, question: { field: 'city' }, send: '{ city: args.note }' }))
    .toMatchInlineSnapshot(`
    "warning agent/tools.ts
    "Which city?" rests on what the model writes in transfer(note). When it leaves that out, the desk asks again.
    Save the answer with a tool, and collect it in code. Until then it supports no promise."
  `);
});
