import { reasonFor } from './shared/route-results.js';
import { placeAt } from './shared/route-settings.js';
import type { Rule } from './shared/rule.js';

export const routeHistoryUnbounded: Rule = {
  id: 'route-history-unbounded',
  severity: 'advice',
  needs: 'scan',
  check: (evidence) =>
    evidence.scan.routes
      .filter((route) => route.history === 'all' && route.passes !== undefined && !reasonFor(evidence, route))
      .map((route) => ({
        place: placeAt(route),
        harm: `${route.to} gets the whole conversation, so its replies grow slower and dearer as the conversation grows.`,
        fix: `Send less history, or say why it is needed in the contract's routes.reasons, under "${route.from} -> ${route.to}".`,
      })),
};
