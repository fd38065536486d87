import { ablScans } from '../support/abl.js';
import { routed } from '../support/abl-routes.js';

const at = (line, severity = 'advice') => `${severity} route-switch-off-by-default desk:${line}`;

ablScans('route-switch-off-by-default', {
  'a value that must be there': [routed('ENABLED_WHEN: user.tier != "basic"'), at(5)],
  'one that may be unset': [routed('ENABLED_WHEN: user.tier IS NOT SET OR user.tier != "basic"')],
  'one that may be null': [routed('ENABLED_WHEN: user.tier == null')],
  'one that is not true': [routed('ENABLED_WHEN: env.CLOSED != true')],
});
