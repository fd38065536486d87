import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { Link } from '../scan/network-types.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork, shownAt, shownWay, type Ways } from './shared/network.js';

/** Who had a fact before a route is taken. `isFirm`: it was gathered, or passed along this very way. */
function holderOf(
  fact: string,
  { from, to }: Link,
  ways: Ways,
): { says: string; way?: string[]; isFirm: boolean } | undefined {
  if (ways.agent(from).gathers.includes(fact)) return { says: `${from} gathers it`, isFirm: true };
  const wayFrom = (name: string): string[] | undefined => ways.through(name, from, [to]);
  for (const { name, gathers } of ways.agents) {
    const way = gathers.includes(fact) ? wayFrom(name) : undefined;
    if (way) return { says: `${name} gathers it`, way, isFirm: true };
  }
  const passing = ways.links.filter(({ sends }) => sends.some(({ as, grade }) => as === fact && grade !== 'none'));
  const brings = passing.find((link) => link.to === from && wayFrom(link.from));
  const link = brings ?? passing.find((other) => other.from === from || wayFrom(other.from));
  return link && { says: `${link.from} passes it to ${link.to}`, isFirm: link === brings };
}

export const routeAsksAgain: Rule<'route-asks-again', AblScan> = {
  id: 'route-asks-again',
  severity: 'error',
  description: 'The customer is asked the same question twice.',
  needs: 'scan',
  check: onNetwork((ways) =>
    ways.handoffs.flatMap(([link, { asks }]) => {
      const { from, to, gives, wants, takesBack, sendsNoMessages } = link;
      // An agent that waits for this one goes on with what it had.
      const isWaiting =
        ways.handoffsFrom(to).some((other) => other.to === from && other.returns) && !ways.to(from, [to]);
      if (isWaiting || from === to) return [];
      const settled = [...gives, ...wants, ...takesBack.map(({ name }) => name)];
      return asks.flatMap((asked): Draft[] => {
        const { name, prompt, isDoubtful } = asked;
        const holder = settled.includes(name) ? undefined : holderOf(name, link, ways);
        if (!holder) return [];
        return [
          {
            place: at(link),
            fact: name,
            severity: sendsNoMessages ? 'error' : 'warning',
            uncertain: isDoubtful || !holder.isFirm,
            subject: [from, to],
            harm: `${to} ${sendsNoMessages ? 'will' : 'may'} ask ${prompt ? `"${prompt}"` : `for ${name}`} again: the route from ${from} does not pass ${name}.`,
            details: [
              ['known', holder.says],
              ['way', shownWay(holder.way && [...holder.way, to])],
              ['asked at', shownAt(asked)],
              ['history', sendsNoMessages ? 'no message is sent' : 'a model may spot the answer there, but need not'],
            ],
            fix: `Pass ${name} on ${holder.way ? 'each route of that way' : 'this route'}.`,
          },
        ];
      });
    }),
  ),
};
