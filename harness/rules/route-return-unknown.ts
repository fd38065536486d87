import { misspelling } from '../guess/likely.js';
import { at, onNetwork } from './shared/network.js';
import type { Draft, Rule } from './shared/rule.js';

export const routeReturnUnknown: Rule = {
  id: 'route-return-unknown',
  severity: 'error',
  needs: 'scan',
  check: onNetwork(({ local }) =>
    local.flatMap(([{ from, to, kind, returns, takesBack }, { holds }]) =>
      takesBack
        .filter(({ grade }) => returns && grade === 'none')
        .map((taken): Draft => {
          const meant = misspelling(taken.name, holds);
          return {
            place: at(taken),
            fact: taken.name,
            severity: kind === 'delegate' ? 'warning' : 'error',
            harm: `${from} takes ${taken.name} back from ${to}, which has no such value, so it goes on without the answer.`,
            fix: meant
              ? `Did you mean "${meant}"?`
              : `Gather or set it in ${to}. The name on the left is the one in ${to}.`,
          };
        }),
    ),
  ),
};
