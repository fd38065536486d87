import { at, onNetwork } from './shared/network.js';
import type { Rule } from './shared/rule.js';

export const routeAgentUnreachable: Rule = {
  id: 'route-agent-unreachable',
  severity: 'warning',
  needs: 'scan',
  check: onNetwork((ways, { scan }) => {
    const { entry } = ways;
    // The missing route may be in a file that was not read.
    if (!entry || scan.unread?.length) return [];
    return ways.agents
      .filter(({ name }) => !ways.to(name))
      .map((agent) => ({
        place: at(agent),
        harm: `No route leads from ${entry.name} to ${agent.name}, so no customer gets its help.`,
        fix: `Add a route to ${agent.name}, or remove it.`,
      }));
  }),
};
