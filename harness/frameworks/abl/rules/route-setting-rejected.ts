import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { draftsOf } from './shared/route-settings.js';

export const routeSettingRejected: Rule<'route-setting-rejected', AblScan> = {
  id: 'route-setting-rejected',
  severity: 'error',
  description: 'An ABL agent does not compile.',
  needs: 'scan',
  check: ({ scan }) => draftsOf(scan, scan.routeSettings.rejected),
};
