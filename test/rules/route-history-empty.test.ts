import { ablScans } from '../support/abl.js';
import { routed } from '../support/abl-routes.js';

const at = (line, severity = 'warning') => `${severity} route-history-empty desk:${line}`;

ablScans('route-history-empty', {
  'nothing at all': [routed('HISTORY: none'), at(4)],
  'only a summary': [routed('HISTORY: none', 'SUMMARY: "Tyres"'), at(4, 'advice')],
  'a passed value': [routed('HISTORY: none', 'PASS: [plate]')],
  'a set value': [routed('HISTORY: none', 'CONTEXT:\n  set:\n    bay: 1')],
  'a few messages': [routed('HISTORY: last_2')],
});
