import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { onNetwork } from './shared/network.js';

export const routeReturnIgnored: Rule<'route-return-ignored', AblScan> = {
  id: 'route-return-ignored',
  severity: 'error',
  description: 'The customer never comes back, and what should follow does not happen.',
  needs: 'scan',
  check: onNetwork(({ links }) =>
    links.flatMap(({ from, to, returns, onReturn }) =>
      returns || !onReturn
        ? []
        : {
            place: onReturn,
            subject: [from, to],
            harm: `${from} says what to do when ${to} returns, but the route is permanent, so the customer never comes back to it.`,
            fix: 'Make the route return, or remove what waits for that.',
          },
    ),
  ),
};
