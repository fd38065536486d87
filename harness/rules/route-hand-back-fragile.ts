import { at, onNetwork } from './shared/network.js';
import type { Rule } from './shared/rule.js';

export const routeHandBackFragile: Rule = {
  id: 'route-hand-back-fragile',
  severity: 'advice',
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
        harm: `${from} cannot hand back to ${to} ${gate ? 'while this route is switched off' : 'once its flow has completed'}, and the customer then cannot be routed again.`,
        fix: `Test the hand-back late in a conversation, or make the route from ${to} return.`,
      };
    }),
  ),
};
