import { expect, test } from 'vitest';
import { messages, pairs, save } from '../probe/cases.js';
import { findingsFor, tool } from '../support/agent.js';

const gated = (key: string) => ({ top: tool('book', 'return 1;', `requires: ['${key}']`) });

pairs({
  'a gate that nothing opens': {
    broken: gated('city_name'),
    finds: ['gate-unreachable city_name'],
    sound: gated('city'),
  },
  'a gate that the model may open': {
    ...gated('agreed'),
    broken: {},
    finds: ['gate-unreachable agreed'],
    sound: { modelSets: ['agreed'] },
  },
  'a journey that calls a closed gate': {
    ...gated('city'),
    broken: { steps: ['book', save('Lisbon'), 'transfer'] },
    finds: [expect.stringMatching(/^gate-closed: .*calls book while its gate is closed/) as string],
    sound: { steps: [save('Lisbon'), 'book', 'transfer'] },
  },
  'a journey that calls a dead gate': {
    steps: [save('Lisbon'), 'book', 'transfer'],
    broken: gated('agreed'),
    finds: ['gate-unreachable agreed'],
    sound: gated('city'),
  },
});

test('names the key that was meant', async () => {
  expect(await messages('gate-unreachable', gated('city_name'))).toMatchInlineSnapshot(`
    "error agent/tools.ts
    No customer can ever reach book: it is gated on city_name, which nothing writes.
    likely   city, which is written
    Write city_name or drop the gate. If the model or the caller sets it, put it in the contract's modelSets or start."
  `);
});

test('does not advise opening a gate that guards a permission', async () => {
  expect((await messages('gate-unreachable', gated('is_admin'))).split('\n').at(-1)).toBe(
    "Write is_admin in the code that checks the customer, and keep the gate. If the caller sets it, put it in the contract's start.",
  );
});

test('a write that only exploration saw opens a gate', async () => {
  const agreeing = (key: string) => ({
    tools:
      tool('agree', `eval("state.${key} = true");`) +
      tool('book', 'return 1;', "requires: ['agreed']") +
      tool('transfer', 'return { package: { queue: 1 } };'),
    journeys: { usual: ['transfer'] },
    explore: { runs: 20 },
  });
  expect(await findingsFor(agreeing('agreed'))).toEqual([]);
  expect(await findingsFor(agreeing('other'))).toEqual(['gate-unreachable agreed']);
});
