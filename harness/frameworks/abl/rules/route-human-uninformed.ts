import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork } from './shared/network.js';

export const routeHumanUninformed: Rule<'route-human-uninformed', AblScan> = {
  id: 'route-human-uninformed',
  severity: 'warning',
  description: "The task that a person picks up lacks the customer's facts.",
  needs: 'scan',
  check: onNetwork(({ agents }) =>
    agents.flatMap(({ name: agent, escalation }): Draft[] => {
      if (!escalation) return [];
      if (escalation.context.length === 0)
        return [
          {
            place: at(escalation),
            subject: [agent],
            harm: `The escalation of ${agent} lists no context, so the task that a person picks up holds none of the customer's facts.`,
            fix: 'List the variables that the person needs.',
          },
        ];
      return escalation.context
        .filter(({ grade }) => grade === 'none')
        .map((listed) => ({
          place: at(listed),
          fact: listed.name,
          severity: listed.isDisputed ? 'advice' : 'warning',
          subject: [agent],
          harm: `The escalation lists ${listed.name}, but ${agent} has no source for it, so the person ${listed.isDisputed ? 'may find' : 'finds'} it empty.`,
          fix: listed.isDisputed
            ? "The vendor's documents disagree on whether it is built in. The desk gets the transcript without it."
            : `Gather or set it in ${agent}, or pass it to ${agent}.`,
        }));
    }),
  ),
};
