import { setupsOf } from './shared/route-settings.js';
import type { Draft, Rule } from './shared/rule.js';

export const routeConditionOverlap: Rule = {
  id: 'route-condition-overlap',
  severity: 'warning',
  needs: 'scan',
  check: (evidence) =>
    setupsOf(evidence).flatMap(({ overlaps, to, file, line }): Draft | [] =>
      overlaps
        ? {
            place: { file, line },
            harm: `A customer who is meant for ${to} may be sent to ${overlaps.to}: ${overlaps.why}.`,
            details: [['earlier route', `${overlaps.file}:${overlaps.line}`]],
            fix: 'Make the conditions exclude each other, or put the route that should win first and give it the lower PRIORITY.',
          }
        : [],
    ),
};
