import { onNetwork } from './shared/network.js';
import type { Rule } from './shared/rule.js';

export const routeReturnIgnored: Rule = {
  id: 'route-return-ignored',
  severity: 'error',
  needs: 'scan',
  check: onNetwork(({ links }) =>
    links.flatMap(({ from, to, returns, onReturn }) =>
      returns || !onReturn
        ? []
        : {
            place: onReturn,
            harm: `${from} says what to do when ${to} returns, but the route is permanent, so the customer never comes back to it.`,
            fix: 'Make the route return, or remove what waits for that.',
          },
    ),
  ),
};
