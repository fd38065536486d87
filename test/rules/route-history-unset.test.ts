import { ablScans } from '../support/abl.js';
import { routed } from '../support/abl-routes.js';

const at = (line, severity = 'advice') => `${severity} route-history-unset desk:${line}`;

ablScans('route-history-unset', {
  'no history': [routed(), at(4)],
  'one in CONTEXT': [routed('CONTEXT:\n  history: full')],
});
