import { ablScans, delegates, entry, handoffs } from '../support/abl.js';
import { BAYS } from '../support/abl-routes.js';

const at = (line, severity = 'warning') => `${severity} route-switch-all-off desk:${line}`;
const switched = (to) => entry(to, 'ENABLED_WHEN: env.OPEN == true');

ablScans('route-switch-all-off', {
  'a switch on each': [{ Desk: handoffs(switched('Tyres'), switched('Paint')), ...BAYS }, at(4)],
  'one that is always on': [{ Desk: handoffs(switched('Tyres'), entry('Paint')), ...BAYS }],
  'a delegate that is always on': [{ Desk: handoffs(switched('Tyres')) + delegates(entry('Paint')), ...BAYS }],
});
