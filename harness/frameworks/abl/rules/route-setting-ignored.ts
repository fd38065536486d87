import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { draftsOf } from './shared/route-settings.js';

export const routeSettingIgnored: Rule<'route-setting-ignored', AblScan> = {
  id: 'route-setting-ignored',
  severity: 'error',
  description: 'An ABL setting is accepted in silence and does not do what it says.',
  needs: 'scan',
  check: ({ scan }) => draftsOf(scan, scan.routeSettings.ignored),
};
