import { historiesOf } from './shared/route-settings.js';
import type { Draft, Rule } from './shared/rule.js';

export const routeSummaryMissing: Rule = {
  id: 'route-summary-missing',
  severity: 'error',
  needs: 'scan',
  check: (evidence) =>
    historiesOf(evidence).flatMap(({ written, effective, hasSummary, to, place }): Draft | [] => {
      if (hasSummary || written?.fault) return [];
      const fix = 'Write a summary that names what the customer has said, or choose another history.';
      if (effective === 'summary')
        return {
          place,
          fix,
          harm: `The route sends only a summary and has none, so ${to} learns nothing of the conversation.`,
        };
      if (effective !== 'auto') return [];
      return {
        place,
        fix,
        severity: 'warning',
        harm: `The route has no summary for auto to choose, so ${to} always gets the last 5 messages and nothing earlier.`,
      };
    }),
};
