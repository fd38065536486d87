import { at, onNetwork, shownAt } from './shared/network.js';
import type { Rule } from './shared/rule.js';

export const routeAgentDuplicated: Rule = {
  id: 'route-agent-duplicated',
  severity: 'error',
  needs: 'scan',
  check: onNetwork((ways) =>
    ways.agents
      .filter((agent) => ways.agent(agent.name) !== agent)
      .map((agent) => ({
        place: at(agent),
        harm: `Two agents are named ${agent.name}, so a route to that name cannot say which one the customer gets.`,
        details: [['the other', shownAt(ways.agent(agent.name))]],
        fix: 'Rename or remove one.',
      })),
  ),
};
