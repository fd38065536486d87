import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { setupsOf } from './shared/route-settings.js';

export const routeConditionOverlap: Rule<'route-condition-overlap', AblScan> = {
  id: 'route-condition-overlap',
  severity: 'warning',
  description: 'The customer may be sent to the wrong agent.',
  needs: 'scan',
  check: (evidence) =>
    setupsOf(evidence).flatMap(({ overlaps, from, to, file, line }): Draft | [] =>
      overlaps
        ? {
            place: { file, line },
            subject: [from, to, overlaps.to],
            harm: `A customer who is meant for ${to} may be sent to ${overlaps.to}: ${overlaps.why}.`,
            details: [['earlier route', `${overlaps.file}:${overlaps.line}`]],
            fix: 'Make the conditions exclude each other, or put the route that should win first and give it the lower PRIORITY.',
          }
        : [],
    ),
};
