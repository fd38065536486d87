import { draftsOf } from './shared/route-settings.js';
import type { Rule } from './shared/rule.js';

export const routeSettingRejected: Rule = {
  id: 'route-setting-rejected',
  severity: 'error',
  needs: 'scan',
  check: ({ scan }) => draftsOf(scan.routeSettings?.rejected),
};
