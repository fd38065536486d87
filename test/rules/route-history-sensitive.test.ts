import { expect, test } from 'vitest';
import { ablScans, COMPLETES, entry, handoffs } from '../support/abl.js';
import { contractFinds } from '../support/abl-routes.js';

const at = (line, severity = 'warning') => `${severity} route-history-sensitive desk:${line}`;
const asking = (name, property, history = 'full') => ({
  Desk: `${handoffs(entry('Tyres', `HISTORY: ${history}`))}GATHER:\n  ${name}:\n    ${property}`,
  Tyres: COMPLETES,
});
const onward = (history) => ({
  ...asking('code', 'pii_type: ssn', history),
  Tyres: handoffs(entry('Paint')),
  Paint: COMPLETES,
});

ablScans('route-history-sensitive', {
  'a sensitive field': [asking('code', 'sensitive: true'), at(5)],
  'a phone number': [asking('contact', 'type: phone'), at(5)],
  'a name that suggests it': [asking('card_number', 'type: string'), at(5, 'advice')],
  'a name that only has its letters': [asking('shipping', 'type: string')],
  'less history': [asking('code', 'sensitive: true', 'last_2')],
  'a field of an earlier agent': [onward('full'), at(5), 'warning route-history-sensitive tyres:4'],
  'an earlier agent that sends no messages': [onward('none')],
});

test('a recorded reason settles it', async () => {
  const finds = (route) =>
    contractFinds('route-history-sensitive', asking('code', 'sensitive: true'), { reasons: { [route]: 'Audit' } });
  expect(await finds('Desk -> Tyres')).toEqual([]);
  expect(await finds('Desk -> Paint')).toEqual([at(5)]);
});
