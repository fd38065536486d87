import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { historiesOf } from './shared/route-settings.js';

export const routeSummaryUnused: Rule<'route-summary-unused', AblScan> = {
  id: 'route-summary-unused',
  severity: 'advice',
  description: '`auto` may send the last five messages although there is a summary.',
  needs: 'scan',
  check: (evidence) =>
    historiesOf(evidence)
      .filter(({ effective, hasSummary, passesOverSummary }) => effective === 'auto' && hasSummary && passesOverSummary)
      .map(({ from, to, place, passesOverSummary }) => ({
        place,
        subject: [from, to],
        harm: `${to} may get the last 5 messages where only the summary was meant, because ${passesOverSummary}.`,
        fix: 'Write summary_only or last_5, unless either will do.',
      })),
};
