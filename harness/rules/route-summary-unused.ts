import { historiesOf } from './shared/route-settings.js';
import type { Rule } from './shared/rule.js';

export const routeSummaryUnused: Rule = {
  id: 'route-summary-unused',
  severity: 'advice',
  needs: 'scan',
  check: (evidence) =>
    historiesOf(evidence)
      .filter(({ effective, hasSummary, passesOverSummary }) => effective === 'auto' && hasSummary && passesOverSummary)
      .map(({ to, place, passesOverSummary }) => ({
        place,
        harm: `${to} may get the last 5 messages where only the summary was meant, because ${passesOverSummary}.`,
        fix: 'Write summary_only or last_5, unless either will do.',
      })),
};
