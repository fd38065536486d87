import { expect, test } from 'vitest';
import { messages, pairs, save } from '../probe/cases.js';
import { tool } from '../support/agent.js';

const loose = {
  top: tool('pick', 'state.seat = args.seat; state.meal = args.meal;'),
  steps: [save('Lisbon'), { tool: 'pick', args: { seat: '14C', meal: 'vegan' } }, 'transfer'],
};

pairs({
  'one finding for each tool': { ...loose, broken: {}, finds: ['fact-unaccounted seat'], sound: '{ ...state }' },
});

test('lists what is not sent', async () => {
  expect(await messages('fact-unaccounted', loose)).toMatchInlineSnapshot(`
    "warning agent/tools.ts
    What pick learns never reaches the desk, which may have to ask for it again.
    not sent   seat, meal
    Pass it on, or declare it in the contract's secrets, or in internal: { 'seat': 'why the desk does not need it' }."
  `);
});
