import { ablScans, COMPLETES, entry, gathers, handoffs } from '../support/abl.js';

const desk = (...keys: string[]) =>
  handoffs(entry('Check', 'WHEN: member IS NOT SET', ...keys), entry('Tyres', 'WHEN: member IS SET', 'RETURN: true'));
const [Check, Tyres] = [gathers('member') + COMPLETES, COMPLETES];

ablScans('route-one-way', {
  'a check that keeps the customer': [{ Desk: desk(), Check, Tyres }, 'warning route-one-way desk:4 member'],
  'a check that returns': [{ Desk: desk('RETURN: true'), Check, Tyres }],
  'a check that hands back': [{ Desk: desk(), Check: Check + handoffs(entry('Desk')), Tyres }],
  'one of several targets': [{ Desk: desk(), Check: COMPLETES, Tyres }, 'advice route-one-way desk:4'],
  'the only target': [{ Desk: handoffs(entry('Tyres')), Tyres }],
});
