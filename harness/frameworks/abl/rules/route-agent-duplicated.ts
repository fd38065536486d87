import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork, shownAt } from './shared/network.js';

export const routeAgentDuplicated: Rule<'route-agent-duplicated', AblScan> = {
  id: 'route-agent-duplicated',
  severity: 'error',
  description: 'A route cannot say which agent it means.',
  needs: 'scan',
  check: onNetwork((ways) =>
    ways.agents
      .filter((agent) => ways.agent(agent.name) !== agent)
      .map((agent) => ({
        place: at(agent),
        subject: [agent.name],
        harm: `Two agents are named ${agent.name}, so a route to that name cannot say which one the customer gets.`,
        details: [['the other', shownAt(ways.agent(agent.name))]],
        fix: 'Rename or remove one.',
      })),
  ),
};
