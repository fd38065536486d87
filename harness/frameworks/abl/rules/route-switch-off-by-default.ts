import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { placeAt, setupsOf } from './shared/route-settings.js';

export const routeSwitchOffByDefault: Rule<'route-switch-off-by-default', AblScan> = {
  id: 'route-switch-off-by-default',
  severity: 'advice',
  description: 'A route is off until a value arrives.',
  needs: 'scan',
  check: (evidence) =>
    setupsOf(evidence).flatMap(({ to, switch: enabling }) => {
      // A name that never gets a value has a finding of its own.
      const facts = enabling?.needs.filter((name) => !enabling.unsourced.includes(name)) ?? [];
      if (facts.length === 0) return [];
      return {
        ...{ place: placeAt(enabling!), facts },
        harm: `No customer is offered ${to} while ${facts.join(' or ')} has no value.`,
        fix: `If the route should be on by default, add: OR ${facts[0]} IS NOT SET.`,
      };
    }),
};
