import { expect, test } from 'vitest';
import { PARTIAL, messages, pairs } from '../probe/cases.js';

const cut = { send: '{ city: state.city.slice(0, 4) }' };

pairs({ 'a cut value': { broken: cut, finds: PARTIAL, sound: '{ city: state.city.slice(0, 200) }' } });

test('names the field and the part', async () => {
  expect(await messages('fact-partial', cut)).toMatchInlineSnapshot(`
    "warning agent/tools.ts
    The desk gets only part of the answer to "Which city?", and may ask for the rest.
    arrives in   city
    not whole    city
    Send all of city. If the part is all that the desk needs, ignore this with that reason. Until then it supports no promise."
  `);
});
