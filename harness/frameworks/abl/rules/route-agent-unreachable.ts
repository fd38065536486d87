import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork } from './shared/network.js';

export const routeAgentUnreachable: Rule<'route-agent-unreachable', AblScan> = {
  id: 'route-agent-unreachable',
  severity: 'warning',
  description: "No customer gets the agent's help.",
  needs: 'scan',
  check: onNetwork((ways, { scan }) => {
    const { entry } = ways;
    // The missing route may be in a file that was not read.
    if (!entry || scan.unread?.length) return [];
    return ways.agents
      .filter(({ name }) => !ways.to(name))
      .map((agent) => ({
        place: at(agent),
        subject: [agent.name],
        harm: `No route leads from ${entry.name} to ${agent.name}, so no customer gets its help.`,
        fix: `Add a route to ${agent.name}, or remove it.`,
      }));
  }),
};
