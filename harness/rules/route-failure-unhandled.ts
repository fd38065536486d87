import { at, onNetwork } from './shared/network.js';
import type { Rule } from './shared/rule.js';

export const routeFailureUnhandled: Rule = {
  id: 'route-failure-unhandled',
  severity: 'advice',
  needs: 'scan',
  check: onNetwork(({ links }) =>
    links
      .filter(({ kind, handlesFailure }) => kind !== 'delegate' && !handlesFailure)
      .map((link) => ({
        place: at(link),
        harm: `If the handoff to ${link.to} cannot start, ${link.from} carries on, and the customer is not told.`,
        fix: 'Say what should happen on failure, such as a reply to the customer.',
      })),
  ),
};
