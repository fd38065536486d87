import { ablScans } from '../support/abl.js';
import { routed } from '../support/abl-routes.js';

const at = (line, severity = 'warning') => `${severity} route-condition-missing desk:${line}`;

ablScans('route-condition-missing', {
  'no condition': [routed(), at(4)],
  'an empty one': [routed('WHEN:'), at(4)],
  prose: [routed('WHEN: "The driver wants tyres"')],
  'a condition on the next line': [routed('WHEN:\n  plate IS SET')],
});
