import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork } from './shared/network.js';

export const routeHandBackFragile: Rule<'route-hand-back-fragile', AblScan> = {
  id: 'route-hand-back-fragile',
  severity: 'advice',
  description: 'A hand-back that works in one conversation is refused in another.',
  needs: 'scan',
  check: onNetwork((ways) =>
    ways.handoffs.flatMap(([link]) => {
      const { from, to, gate } = link;
      if (!gate && !ways.agent(from).hasFlow) return [];
      const isHandBack =
        ways.handoffsFrom(to).some((other) => other.to === from && !other.returns) && ways.to(to, [from]);
      if (!isHandBack) return [];
      return {
        place: gate ?? at(link),
        subject: [from, to],
        harm: `${from} cannot hand back to ${to} ${gate ? 'while this route is switched off' : 'once its flow has completed'}, and the customer then cannot be routed again.`,
        fix: `Test the hand-back late in a conversation, or make the route from ${to} return.`,
      };
    }),
  ),
};
