import { draftsOf } from './shared/route-settings.js';
import type { Rule } from './shared/rule.js';

export const routeConditionMisread: Rule = {
  id: 'route-condition-misread',
  severity: 'warning',
  needs: 'scan',
  check: ({ scan }) => draftsOf(scan.routeSettings?.misread),
};
