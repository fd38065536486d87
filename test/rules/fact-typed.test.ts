import { expect, test } from 'vitest';
import { messages, pairs, save } from '../probe/cases.js';

const typed = { start: { city: 'Lisbon' }, steps: ['transfer'] };

pairs({
  'only start gives it': {
    broken: typed,
    finds: ['fact-typed city'],
    sound: { journeys: { typed: { start: typed.start, steps: typed.steps }, recorded: [save('Porto'), 'transfer'] } },
  },
  'only a set step gives it': {
    modelSets: ['city'],
    broken: { steps: [{ set: { city: 'Lisbon' } }, 'transfer'] },
    finds: ['fact-typed city'],
    sound: {},
  },
});

test('says where it is typed', async () => {
  expect(await messages('fact-typed', typed)).toMatchInlineSnapshot(`
    "warning specs/desk.contract.ts
    "Which city?" is answered only because the contract's start types city in. If a real session lacks it, the desk asks again.
    Add a journey in which a tool writes it. If it really comes from outside, ignore this with that reason."
  `);
});
