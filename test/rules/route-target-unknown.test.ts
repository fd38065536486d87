import { expect, test } from 'vitest';
import { ablFindings, ablScans, COMPLETES, delegates, entry, handoffs } from '../support/abl.js';

ablScans('route-target-unknown', {
  'a name in another case': [{ Desk: handoffs(entry('tyres')), Tyres: COMPLETES }, 'error route-target-unknown desk:4'],
  'the exact name': [{ Desk: handoffs(entry('Tyres')), Tyres: COMPLETES }],
  'a delegate': [{ Desk: delegates(entry('Pricer')) }, 'error route-target-unknown desk:4'],
  'a remote agent': [{ Desk: handoffs(entry('Partner', 'ENDPOINT: "https://partner.example"')) }],
  'a hook': [{ Desk: 'ON_START:\n  HANDOFF: Tires\n', Tyres: COMPLETES }, 'warning route-target-unknown desk:4'],
});

test.each([
  ['Tires', 'Did you mean "Tyres"?'],
  ['Live_Agent', 'Escalate to reach a person.'],
])('the fix for a route to %s', async (name, fix) => {
  const findings = await ablFindings({ Desk: handoffs(entry(name)), Tyres: COMPLETES, Sales_Agent: COMPLETES });
  expect(findings.find(({ rule }) => rule === 'route-target-unknown').message).toContain(fix);
});
