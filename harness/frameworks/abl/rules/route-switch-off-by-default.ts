import { namesAPermission } from '../../../guess/keys.js';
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
      if (!enabling) return [];
      const { needs, disputed, unsourced } = enabling;
      // A name that never gets a value has a finding of its own, and a permission is rightly off until it is granted.
      const facts = needs.filter(
        (name) => !unsourced.includes(name) && (disputed.includes(name) || !namesAPermission(name)),
      );
      if (facts.length === 0) return [];
      const isDisputed = facts.every((name) => disputed.includes(name));
      const missing = `while ${facts.join(' or ')} has no value`;
      // Any name may stand for a privilege, so the fix never widens the condition.
      const fix = `See that ${facts.join(' and ')} ${facts.length > 1 ? 'have values' : 'has a value'} before a customer needs the route.`;
      return {
        ...{ place: placeAt(enabling), facts },
        harm: isDisputed
          ? `The vendor's documents disagree on whether every customer or none is offered ${to} ${missing}.`
          : `No customer is offered ${to} ${missing}.`,
        fix: isDisputed ? `${fix} If it guards a privilege, test it with == true.` : fix,
      };
    }),
};
