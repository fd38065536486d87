import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork, shownWay } from './shared/network.js';

export const routeCycle: Rule<'route-cycle', AblScan> = {
  id: 'route-cycle',
  severity: 'error',
  description: 'The handoff is refused, and the customer stays where they are.',
  needs: 'scan',
  check: onNetwork((ways) =>
    ways.handoffs.flatMap(([link]): Draft[] => {
      const { from, to } = link;
      const way = from === to ? undefined : ways.through(to, from, [], true);
      if (!way) return [];
      const isAlways = !ways.leadsTo(to, from) && !ways.to(from, [to]);
      return [
        {
          place: at(link),
          severity: isAlways ? 'error' : 'warning',
          uncertain: !ways.entry,
          subject: [from, to],
          harm: `${from} hands back to ${to}, which ${isAlways ? 'is never' : 'is not always'} the agent just before it. That is refused as a cycle, and the customer stays with ${from}.`,
          details: [['way', shownWay([...way, to])]],
          fix: `Hand back to ${way.at(-2)}, and let it hand back in turn, or make the routes return.`,
        },
      ];
    }),
  ),
};
