import { draftsOf } from './shared/route-settings.js';
import type { Rule } from './shared/rule.js';

export const routeSettingIgnored: Rule = {
  id: 'route-setting-ignored',
  severity: 'error',
  needs: 'scan',
  check: ({ scan }) => draftsOf(scan.routeSettings?.ignored),
};
