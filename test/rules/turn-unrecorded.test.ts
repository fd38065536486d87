import { expect, test } from 'vitest';
import { messages, pairs, save } from '../probe/cases.js';

const unheard = { steps: [{ customer: 'To Lisbon' }, save('Lisbon'), { customer: 'I use a wheelchair' }, 'transfer'] };

pairs({
  'a turn that no tool stores': {
    broken: unheard,
    finds: ['turn-unrecorded'],
    sound: { steps: [{ customer: 'To Lisbon' }, save('Lisbon'), 'transfer'] },
  },
});

test('names the turn', async () => {
  expect(await messages('turn-unrecorded', unheard)).toMatchInlineSnapshot(`
    "warning specs/desk.contract.ts
    Customer turn 2 leads to no argument and no write, so whatever was said in it, the desk will not know.
    Add the step that saves it. If the turn says nothing that the desk needs, leave it out of the journey."
  `);
});
