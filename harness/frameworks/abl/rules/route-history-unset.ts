import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { historiesOf } from './shared/route-settings.js';

export const routeHistoryUnset: Rule<'route-history-unset', AblScan> = {
  id: 'route-history-unset',
  severity: 'advice',
  description: "What the receiver sees depends on the project's default.",
  needs: 'scan',
  check: (evidence) =>
    historiesOf(evidence)
      .filter(({ written }) => !written)
      .map(({ from, to, place }) => ({
        place,
        subject: [from, to],
        harm: `The route names no history, so what ${to} sees changes with the project's default.`,
        fix: 'Name the least that will do: none, then summary_only, then the last few messages, then full.',
      })),
};
