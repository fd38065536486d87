import { expect, test } from 'vitest';
import { messages, pairs, save } from '../probe/cases.js';

const INVENTED = ['fact-invented city'];
const journeys = (value: string | boolean) => ({ journeys: { given: [save(value), 'transfer'], bare: ['transfer'] } });
const demo = { ...journeys('AC-20931'), send: "{ account: state.city ?? 'AC-10001' }" };

pairs({
  'a demo account': { ...demo, broken: {}, finds: INVENTED, sound: "{ account: state.city ?? 'Not given' }" },
  'a fixed name, inside a text': {
    ...journeys('Ines Okafor'),
    broken: "`Please ring.\\nName: ${state.city ?? 'John Doe'}\\nThanks`",
    finds: INVENTED,
    sound: "`Please ring.\\nName: ${state.city ?? 'Unknown Caller'}\\nThanks`",
  },
  'consent by default': {
    ...journeys(false),
    broken: '{ consent: state.city ?? true }',
    finds: INVENTED,
    sound: '{ consent: state.city ?? false }',
  },
  'a default member': {
    ...journeys('low'),
    schema: "z.enum(['low', 'normal', 'urgent'])",
    broken: '{ level: { low: 1, normal: 2, urgent: 3 }[state.city] ?? 3 }',
    finds: INVENTED,
    sound: '{ level: { low: 1, normal: 2, urgent: 3 }[state.city] ?? 2 }',
  },
  "a fallback to the caller's own number": {
    ...journeys('07700 900412'),
    start: { from: '07700 900977' },
    broken: "{ ring: state.city ?? '07700 900555' }",
    finds: INVENTED,
    sound: '{ ring: state.city ?? state.from }',
  },
});

test('quotes the value', async () => {
  expect(await messages('fact-invented', demo)).toMatchInlineSnapshot(`
    "warning agent/tools.ts
    The customer has not answered "Which city?", and the desk is sent what reads as an answer, so it will not ask.
    field   account holds "AC-10001"
    Leave the field empty, or say that it was not given. If the desk knows this value for no answer, list it in the question's emptyValues."
  `);
});
