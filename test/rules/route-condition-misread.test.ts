import { ablScans } from '../support/abl.js';
import { routed } from '../support/abl-routes.js';

const at = (line, severity = 'warning') => `${severity} route-condition-misread desk:${line}`;

ablScans('route-condition-misread', {
  'quoted prose': [routed('WHEN: "The driver wants tyres, or has a flat"')],
  'prose with no quotes': [routed('WHEN: The driver wants tyres'), at(5)],
  'prose with no quotes and an operator': [routed('WHEN: The message contains a plate'), at(5)],
  'quoted prose with an operator': [routed('WHEN: "The driver wants tyres AND has paid"'), at(5)],
  'quoted prose with "in"': [routed('WHEN: "The driver is interested in tyres"'), at(5)],
  'a quoted expression': [routed('WHEN: "plate in [1, 2]"')],
  'an expression that is not understood': [routed('WHEN: size(plate) + 1 > 3 ? true : false')],
  'a comment': [routed('WHEN: plate IS SET // known car'), at(5)],
  'a quoted URL': [routed('WHEN: input contains "https://tyres.example"')],
  'a test for empty text': [routed('WHEN: plate != ""'), at(5)],
  'one that is guarded': [routed('WHEN: plate IS SET AND (plate != "" OR input contains "tow")')],
  'one whose guard is an alternative': [routed('WHEN: plate IS SET OR plate != ""'), at(5)],
  'one in a switch, which fails closed': [routed('ENABLED_WHEN: plate != ""')],
});
