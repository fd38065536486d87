import { historiesOf } from './shared/route-settings.js';
import type { Rule } from './shared/rule.js';

export const routeHistoryUnset: Rule = {
  id: 'route-history-unset',
  severity: 'advice',
  needs: 'scan',
  check: (evidence) =>
    historiesOf(evidence)
      .filter(({ written }) => !written)
      .map(({ to, place }) => ({
        place,
        harm: `The route names no history, so what ${to} sees changes with the project's default.`,
        fix: 'Name the least that will do: none, then summary_only, then the last few messages, then full.',
      })),
};
