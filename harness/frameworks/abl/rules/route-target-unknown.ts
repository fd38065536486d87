import { likely, likeness } from '../../../guess/likely.js';
import { namesAPerson } from '../../../guess/transfer.js';
import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { at } from './shared/network.js';

function fixFor(name: string, names: string[]): string {
  const meant = likely(name, names);
  const isPerson = namesAPerson(name);
  if (meant !== undefined && (!isPerson || likeness(name, meant) > 1))
    return `Did you mean "${meant}"? A name must match exactly.`;
  return isPerson
    ? 'A route leads only to an agent. Escalate to reach a person.'
    : `Add that agent, or name one of: ${names.join(', ')}.`;
}

export const routeTargetUnknown: Rule<'route-target-unknown', AblScan> = {
  id: 'route-target-unknown',
  severity: 'error',
  description: 'Nobody takes the customer over.',
  needs: 'scan',
  check({ scan: { agents, routes, delegates = [], network, unread = [] } }) {
    if (!agents) return [];
    const names = agents.map(({ name }) => name);
    const declared = [...routes, ...delegates].map((route) => ({ ...route, uncertain: unread.length > 0 }));
    const jumps = (network?.agents ?? [])
      .flatMap(({ name: from, jumps }) => jumps.map((jump) => ({ ...jump, from, to: jump.name, uncertain: true })))
      .filter((jump) => !declared.some(({ from, to }) => from === jump.from && to === jump.to));
    const drafts = [...declared.filter(({ isRemote }) => !isRemote), ...jumps]
      .filter(({ to }) => !names.includes(to) && !to.includes('{{'))
      .map((route): Draft => ({
        place: at(route),
        uncertain: route.uncertain,
        subject: [route.from, route.to],
        harm: `${route.from} sends the customer to "${route.to}", but there is no such agent, so nobody takes over.`,
        fix: fixFor(route.to, names),
      }));
    const entry = network?.entry;
    if (!entry || names.includes(entry.name)) return drafts;
    const harm = `The entry agent is "${entry.name}", but there is no such agent, so nobody greets the customer.`;
    return [
      { place: at(entry), uncertain: true, subject: [entry.name], harm, fix: fixFor(entry.name, names) },
      ...drafts,
    ];
  },
};
