import { ablScans, entry, handoffs } from '../support/abl.js';
import { BAYS } from '../support/abl-routes.js';

const at = (line, severity = 'warning') => `${severity} route-switch-shadowed desk:${line}`;
const switched = (to) => entry(to, 'ENABLED_WHEN: env.OPEN == true');

ablScans('route-switch-shadowed', {
  'one entry with no switch': [{ Desk: handoffs(switched('Tyres'), entry('Tyres')), ...BAYS }, at(5)],
  'a switch on each': [{ Desk: handoffs(switched('Tyres'), switched('Tyres'), entry('Paint')), ...BAYS }],
});
