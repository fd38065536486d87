import { misspelling } from '../../../guess/likely.js';
import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork } from './shared/network.js';

export const routeReturnUnknown: Rule<'route-return-unknown', AblScan> = {
  id: 'route-return-unknown',
  severity: 'error',
  description: 'The caller goes on without the answer that it waited for.',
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
            subject: [from, to],
            harm: `${from} takes ${taken.name} back from ${to}, which has no such value, so it goes on without the answer.`,
            fix: meant
              ? `Did you mean "${meant}"?`
              : `Gather or set it in ${to}. The name on the left is the one in ${to}.`,
          };
        }),
    ),
  ),
};
