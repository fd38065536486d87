import { expect, test } from 'vitest';
import { ablScans, COMPLETES, declares, entry, handoffs } from '../support/abl.js';
import { contractFinds, routed } from '../support/abl-routes.js';

const at = (line, severity = 'warning') => `${severity} route-condition-unmet desk:${line}`;
const intending = (category) => ({
  Desk: `${handoffs(entry('Tyres', `WHEN: intent.category == "${category}"`))}INTENTS:\n  tyres: "New tyres"`,
  Tyres: COMPLETES,
});

ablScans('route-condition-unmet', {
  'a gathered name': [routed('WHEN: plate IS SET AND plate != "A1"')],
  'a name with no source': [routed('WHEN: plates IS SET'), `${at(5)} plates`],
  'one in a switch': [routed('ENABLED_WHEN: is_open == true'), `${at(5)} is_open`],
  'a declared name': [{ ...routed(), Desk: handoffs(entry('Tyres', 'WHEN: ready')) + declares('ready') }],
  'a name that a macro binds': [routed('WHEN: plate.exists(letter, letter == "A")')],
  false: [routed('WHEN: false'), at(5)],
  'two values at once': [routed('WHEN: plate == "A" AND plate == "B"'), at(5)],
  'either value': [routed('WHEN: plate == "A" OR plate == "B"')],
  'set and not set': [routed('WHEN: plate IS SET AND plate IS NOT SET'), at(5)],
  'CONTAINS as a function': [routed('WHEN: CONTAINS(input, "tow")'), at(5)],
  'a listed intent': [intending('tyres')],
  'an intent that is not listed': [intending('tyre'), at(5)],
  'an intent, with no list': [routed('WHEN: intent.category == "New Tyres"')],
});

test('an outside input is a source', async () => {
  expect(await contractFinds('route-condition-unmet', routed('WHEN: is_open'), { inputs: ['is_open'] })).toEqual([]);
});
