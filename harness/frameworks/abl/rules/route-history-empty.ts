import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { placeAt, setupAt } from './shared/route-settings.js';

export const routeHistoryEmpty: Rule<'route-history-empty', AblScan> = {
  id: 'route-history-empty',
  severity: 'warning',
  description: 'The customer has to start again.',
  needs: 'scan',
  check: (evidence) =>
    evidence.scan.routes.flatMap((route): Draft | [] => {
      const { kind, history, passes, to } = route;
      const setup = setupAt(evidence, route);
      if (kind === 'delegate' || history !== 'none' || passes?.length !== 0 || setup?.setsValues) return [];
      const hasSummary = setup?.history?.hasSummary;
      return {
        place: placeAt(route),
        severity: hasSummary ? 'advice' : undefined,
        subject: [route.from, to],
        harm: `The route sends no history and passes nothing, so ${to} ${hasSummary ? 'has only the summary, and may ask' : 'will ask'} the customer to start again.`,
        fix: `Pass what ${to} needs, or send the last few messages.`,
      };
    }),
};
