import { reasonFor } from '../../../rules/shared/route-results.js';
import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { placeAt } from './shared/route-settings.js';

export const routeHistoryUnbounded: Rule<'route-history-unbounded', AblScan> = {
  id: 'route-history-unbounded',
  severity: 'advice',
  description: "The receiver's cost and delay grow with the conversation.",
  needs: 'scan',
  check: (evidence) =>
    evidence.scan.routes
      .filter((route) => route.history === 'all' && route.passes !== undefined && !reasonFor(evidence, route))
      .map((route) => ({
        place: placeAt(route),
        subject: [route.from, route.to],
        harm: `${route.to} gets the whole conversation, so its replies grow slower and dearer as the conversation grows.`,
        fix: `Send less history, or say why it is needed in the contract's routes.reasons, under "${route.from} -> ${route.to}".`,
      })),
};
