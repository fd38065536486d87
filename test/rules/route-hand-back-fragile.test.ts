import { ablScans, entry, handoffs } from '../support/abl.js';

const Desk = handoffs(entry('Tyres'));
const back = handoffs(entry('Desk'));
const flow = 'FLOW:\n  fit:\n    THEN: COMPLETE\n';

ablScans('route-hand-back-fragile', {
  'a hand-back that can be off': [
    { Desk, Tyres: handoffs(entry('Desk', 'ENABLED_WHEN: env.OPEN == true')) },
    'advice route-hand-back-fragile tyres:5',
  ],
  'a hand-back from a flow': [{ Desk, Tyres: back + flow }, 'advice route-hand-back-fragile tyres:4'],
  'a plain hand-back to a flow': [{ Desk: Desk + flow, Tyres: back }],
});
