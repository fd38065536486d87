import { misspelling } from '../../../guess/likely.js';
import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { Graded, Link } from '../scan/network-types.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork, type Ways } from './shared/network.js';

function fixFor({ name }: Graded, agent: string, ways: Ways): string {
  const meant = misspelling(name, ways.agent(agent).holds);
  return meant === undefined
    ? `Gather or set it in ${agent}, or pass it to ${agent}. If the channel supplies it, list it in routes.inputs.`
    : `Did you mean "${meant}"?`;
}

function passed({ from, to }: Link, sent: Graded, ways: Ways): Draft[] {
  const { name, grade } = sent;
  const common = { place: at(sent), fact: name };
  if (grade === 'declared')
    return [
      {
        ...common,
        severity: 'advice',
        subject: [from, to],
        harm: `${from} passes ${name} to ${to}, but nothing is sure to set it, so it may arrive empty.`,
        fix: `Gather it in ${from}, or set it from a step or a tool's result.`,
      },
    ];
  if (grade !== 'none') return [];
  // What an earlier agent has set, and not gathered, is copied along, though that is not to be relied on.
  const setter = ways.agents.find(
    (agent) =>
      agent.writes.includes(name) &&
      !agent.gathers.includes(name) &&
      !name.startsWith('_') &&
      ways.through(agent.name, from),
  );
  return [
    {
      ...common,
      uncertain: setter !== undefined,
      subject: [from, to],
      harm: `${from} passes ${name} to ${to}, but has no source for it, so ${to} may start without it and ask the customer.`,
      details: [['set by', setter && `${setter.name}, which does not pass it`]],
      fix: fixFor(sent, from, ways),
    },
  ];
}

function read(names: Graded[], agent: string, ways: Ways, harm: (name: string) => string): Draft[] {
  return names
    .filter(({ grade }) => grade === 'none')
    .map((each) => ({
      place: at(each),
      fact: each.name,
      severity: 'warning',
      subject: [agent],
      harm: harm(each.name),
      fix: fixFor(each, agent, ways),
    }));
}

export const routeValueUnsourced: Rule<'route-value-unsourced', AblScan> = {
  id: 'route-value-unsourced',
  severity: 'error',
  description: 'The receiver starts without a fact that the route seems to pass.',
  needs: 'scan',
  check: onNetwork((ways) => [
    ...ways.links.flatMap((link) => [
      ...link.sends.flatMap((sent) => passed(link, sent, ways)),
      ...read(
        link.summarises,
        link.from,
        ways,
        (name) =>
          `The summary for ${link.to} shows ${name}, but ${link.from} has no source for it, so ${link.to} reads a blank there.`,
      ),
    ]),
    ...ways.agents.flatMap(({ name: agent, completesOn }) =>
      read(
        completesOn,
        agent,
        ways,
        (name) =>
          `${agent} completes on ${name}, but has no source for it, so it may never finish, or finish too soon.`,
      ),
    ),
  ]),
};
