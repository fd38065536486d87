import { ablScans } from '../support/abl.js';
import { routed } from '../support/abl-routes.js';

const at = (line, severity = 'advice') => `${severity} route-switch-untrusted desk:${line}`;

ablScans('route-switch-untrusted', {
  'a role in the metadata': [routed('ENABLED_WHEN: _metadata.userRole == "staff"'), `${at(5)} _metadata.userRole`],
  'one read by index': [routed('ENABLED_WHEN: _metadata["is_admin"] == true'), `${at(5)} _metadata.is_admin`],
  'an author in the metadata': [routed('ENABLED_WHEN: _metadata.author == "web"')],
  "the user's role": [routed('ENABLED_WHEN: user.role == "staff"')],
});
