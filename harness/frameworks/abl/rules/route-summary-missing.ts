import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { historiesOf } from './shared/route-settings.js';

export const routeSummaryMissing: Rule<'route-summary-missing', AblScan> = {
  id: 'route-summary-missing',
  severity: 'error',
  description: 'The receiver is meant to get a summary, and there is none.',
  needs: 'scan',
  check: (evidence) =>
    historiesOf(evidence).flatMap(({ written, effective, hasSummary, from, to, place }): Draft | [] => {
      if (hasSummary || written?.fault) return [];
      const fix = 'Write a summary that names what the customer has said, or choose another history.';
      if (effective === 'summary')
        return {
          place,
          fix,
          subject: [from, to],
          harm: `The route sends only a summary and has none, so ${to} learns nothing of the conversation.`,
        };
      if (effective !== 'auto') return [];
      return {
        place,
        fix,
        severity: 'warning',
        subject: [from, to],
        harm: `The route has no summary for auto to choose, so ${to} always gets the last 5 messages and nothing earlier.`,
      };
    }),
};
