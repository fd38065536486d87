import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { draftsOf } from './shared/route-settings.js';

export const routeConditionMisread: Rule<'route-condition-misread', AblScan> = {
  id: 'route-condition-misread',
  severity: 'warning',
  description: "A route's condition means something other than it seems to.",
  needs: 'scan',
  check: ({ scan }) => draftsOf(scan, scan.routeSettings.misread),
};
