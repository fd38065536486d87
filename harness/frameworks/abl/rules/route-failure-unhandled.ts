import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork } from './shared/network.js';

export const routeFailureUnhandled: Rule<'route-failure-unhandled', AblScan> = {
  id: 'route-failure-unhandled',
  severity: 'advice',
  description: 'The customer is not told that a handoff failed.',
  needs: 'scan',
  check: onNetwork(({ links }) =>
    links
      .filter(({ kind, handlesFailure }) => kind !== 'delegate' && !handlesFailure)
      .map((link) => ({
        place: at(link),
        subject: [link.from, link.to],
        harm: `If the handoff to ${link.to} cannot start, ${link.from} carries on, and the customer is not told.`,
        fix: 'Say what should happen on failure, such as a reply to the customer.',
      })),
  ),
};
