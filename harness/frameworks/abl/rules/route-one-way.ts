import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork, shownAt } from './shared/network.js';

export const routeOneWay: Rule<'route-one-way', AblScan> = {
  id: 'route-one-way',
  severity: 'warning',
  description: 'The customer is verified, say, and then never gets what they came for.',
  needs: 'scan',
  check: onNetwork((ways) =>
    ways.handoffs.flatMap(([link, { writes }]): Draft[] => {
      const { from, to, returns, wants } = link;
      if (returns || ways.leadsTo(to, from)) return [];
      const others = ways.handoffsFrom(from).filter((other) => other.to !== to);
      for (const fact of wants.filter((name) => writes.includes(name))) {
        const waiting = others.find(({ reads }) => reads.includes(fact));
        if (!waiting) continue;
        return [
          {
            place: at(link),
            fact,
            subject: [from, to],
            harm: `${from} sends the customer to ${to} to get ${fact}, and never has them back, so they do not go on to ${waiting.to}.`,
            details: [['waits for it', shownAt(waiting)]],
            fix: `Make the route return, and take ${fact} back.`,
          },
        ];
      }
      if (others.length === 0) return [];
      return [
        {
          place: at(link),
          severity: 'advice',
          subject: [from, to],
          harm: `${to} has no route back to ${from}, so a customer who changes the subject cannot be routed again.`,
          fix: `Give ${to} a route to ${from}, or make this one return.`,
        },
      ];
    }),
  ),
};
