import { ablScans, COMPLETES, entry, handoffs } from '../support/abl.js';

ablScans('route-failure-unhandled', {
  'no ON_FAILURE': [{ Desk: handoffs(entry('Tyres')), Tyres: COMPLETES }, 'advice route-failure-unhandled desk:4'],
  'a reply on failure': [{ Desk: handoffs(entry('Tyres', 'ON_FAILURE: RESPOND "Closed."')), Tyres: COMPLETES }],
});
