import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork } from './shared/network.js';

export const routeHumanUnreachable: Rule<'route-human-unreachable', AblScan> = {
  id: 'route-human-unreachable',
  severity: 'warning',
  description: 'A customer who needs a person does not get one.',
  needs: 'scan',
  check: onNetwork((ways, { scan }) => {
    const { agents, entry } = ways;
    const drafts = agents.flatMap(({ name, escalation }): Draft[] => {
      if (!escalation) return [];
      if (escalation.isImplied)
        return [
          {
            place: at(escalation),
            severity: 'advice',
            subject: [name, 'trigger'],
            harm: `The escalation of ${name} has no trigger. The vendor's guide to handoffs reaches a person that way, but its guides to escalation ask for a trigger and a routing.`,
            fix: 'Try it on the platform, or give it both.',
          },
        ];
      const untriggered = {
        subject: [name, 'trigger'],
        harm: `Nothing sets off the escalation of ${name}, so a customer who needs a person does not get one.`,
        fix: 'Add a trigger, or a step that escalates.',
      };
      const unrouted = {
        subject: [name, 'routing'],
        harm: `The escalation of ${name} names no desk, so the customer reaches a person only if the project has a default one.`,
        fix: 'Give it a routing, with a connection and a queue.',
      };
      const faults = [
        ...(escalation.isTriggered ? [] : [untriggered]),
        ...(escalation.hasDestination ? [] : [unrouted]),
      ];
      return faults.map((fault) => ({ ...fault, place: at(escalation) }));
    });
    const first = entry ?? agents[0];
    if (!first || scan.unread?.length || agents.some(({ name, escalation }) => escalation && (!entry || ways.to(name))))
      return drafts;
    return [
      ...drafts,
      {
        place: at(first),
        severity: 'advice',
        harm: 'No agent that a customer can reach has an escalation, so there is no way to a person.',
        fix: 'Add one to each agent that may need it. A route that escalates on failure is not sure to transfer the customer.',
      },
    ];
  }),
};
