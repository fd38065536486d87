import { ablScans, COMPLETES, entry, handoffs } from '../support/abl.js';

const Desk = handoffs(entry('Tyres'));
const waits = handoffs(entry('Tyres', 'RETURN: true'));
const flow = (last: string) => `FLOW:\n  fit:\n    RESPOND: "Complete"\n${last}`;

ablScans('route-dead-end', {
  'no way out': [{ Desk, Tyres: '' }, 'error route-dead-end tyres:1'],
  'an empty COMPLETE': [{ Desk, Tyres: 'COMPLETE:\n' }, 'error route-dead-end tyres:1'],
  'a flow that never completes': [{ Desk, Tyres: flow('') }, 'error route-dead-end tyres:1'],
  'a flow that completes': [{ Desk, Tyres: flow('    THEN: COMPLETE\n') }],
  'a COMPLETE entry': [{ Desk, Tyres: COMPLETES }],
  'a route back': [{ Desk, Tyres: handoffs(entry('Desk')) }],
  'an escalation': [{ Desk, Tyres: 'ESCALATE:\n  triggers:\n    - WHEN: true\n' }],
  'a child that never completes': [{ Desk: waits, Tyres: '' }, 'advice route-dead-end tyres:1'],
  'a child that completes': [{ Desk: waits, Tyres: COMPLETES }],
});
