import { unique } from '../json/lists.js';
import { at, onNetwork, shownAt } from './shared/network.js';
import type { Draft, Rule } from './shared/rule.js';

export const routeDeadEnd: Rule = {
  id: 'route-dead-end',
  severity: 'error',
  needs: 'scan',
  check: onNetwork((ways) => {
    const { handoffs } = ways;
    return unique(handoffs.map(([, target]) => target)).flatMap((agent): Draft[] => {
      const { name, canComplete, escalation, jumps } = agent;
      if (canComplete) return [];
      const arriving = handoffs.flatMap(([link, target]) => (target === agent ? link : []));
      const permanent = arriving.filter(({ returns }) => !returns);
      if (permanent.length > 0 && !escalation && jumps.length === 0 && ways.handoffsFrom(name).length === 0)
        return [
          {
            place: at(agent),
            harm: `${name} is given the customer for good, but cannot complete, escalate or hand off, so the customer is stuck there.`,
            details: permanent.map((link) => [`from ${link.from}`, shownAt(link)]),
            fix: `Give ${name} a condition on which it completes, a route onward, or a way to a person.`,
          },
        ];
      const waiting = arriving.find(({ returns, from }) => returns && !ways.leadsTo(name, from));
      if (!waiting) return [];
      return [
        {
          place: at(agent),
          severity: 'advice',
          harm: `${waiting.from} waits for ${name}, which never completes, so the customer goes back only if a model chooses that.`,
          details: [['the route', shownAt(waiting)]],
          fix: `Give ${name} a condition on which it completes.`,
        },
      ];
    });
  }),
};
