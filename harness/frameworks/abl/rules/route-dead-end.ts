import { unique } from '../../../json/lists.js';
import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork, shownAt } from './shared/network.js';

export const routeDeadEnd: Rule<'route-dead-end', AblScan> = {
  id: 'route-dead-end',
  severity: 'error',
  description: 'The customer is stuck with one agent.',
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
            subject: [name],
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
          subject: [waiting.from, name],
          harm: `${waiting.from} waits for ${name}, which never completes, so the customer goes back only if a model chooses that.`,
          details: [['the route', shownAt(waiting)]],
          fix: `Give ${name} a condition on which it completes.`,
        },
      ];
    });
  }),
};
