import { expect, test } from 'vitest';
import { outcomeOf, referenceIn } from '../../harness/guess/receipt.js';

const PROSE = { tool: 'file', reference: [] };

test.each([
  ['No claim was created for policy POL-77120.', 'refused'],
  ['Order A-1042 was not found.', 'refused'],
  ['Sorry, order A-1042 is too old for a refund.', 'refused'],
  ['Invalid order id A-1042', 'refused'],
  ["Order A-1042 doesn't exist", 'refused'],
  ['The diary is full on 2026-03-04.', 'refused'],
  ['Please confirm the refund for order A-1042 first.', 'refused'],
  ['Request REQ-1182 is pending approval.', 'pending'],
  ['Ticket T-1042 was not opened.', 'refused'],
  ['Order A-1042 was already booked.', 'refused'],
  ['Ticket T-1042 created for your declined payment.', 'success'],
  ['Ticket T-1042 opened about the failed delivery, and queued.', 'success'],
  ['Sorry about that. Your reference is T-1042.', 'success'],
  ['No problem, booked as BK-1042.', 'success'],
  ['Booked as BK-1042. Changes are not possible, and payment is pending.', 'success'],
])('a result in prose: %s', (text, outcome) => expect(outcomeOf(PROSE, text)).toBe(outcome));

test.each([
  [{ status: 'not_found' }, 'refused'],
  [{ status: 'ineligible' }, 'refused'],
  [{ status: 'requires_confirmation' }, 'refused'],
  [{ status: 404 }, 'refused'],
  [{ created: false }, 'refused'],
  [{ isError: true }, 'refused'],
  [{ ref: 'N/A' }, 'refused'],
  [{ status: 'needs_approval' }, 'pending'],
  [{ status: 201, created: true, isError: false }, 'success'],
  [{ status: 'notified' }, 'success'],
  [{ status: 'cancelled' }, 'success'],
])('a result with %j', (fields, outcome) =>
  expect(outcomeOf({ tool: 'file', reference: 'ref' }, { ref: 'A-1042', ...fields })).toBe(outcome),
);

test('a date or time is not taken for the reference', () =>
  expect(referenceIn(PROSE, 'Booked BK4071 for 7:30pm on 2026-03-04, the 14th table')).toBe('BK4071'));
