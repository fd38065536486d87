import { count } from '../text/messages.js';
import { at, columns, inContract } from './shared/places.js';
import { untakenRoutes } from './shared/route-results.js';
import type { Rule } from './shared/rule.js';

export const routeUntaken: Rule<'route-untaken'> = {
  id: 'route-untaken',
  severity: 'advice',
  description: 'Nothing shows what a customer who is sent along a route must repeat.',
  needs: 'runs',
  check(evidence) {
    // Where a project declares every agent, its routes are the point.
    const isDeclared = evidence.scan.agents !== undefined;
    const untaken = untakenRoutes(evidence);
    if (untaken.length === 0) return [];
    return [
      {
        place: inContract(evidence, 'journeys'),
        severity: isDeclared ? 'warning' : undefined,
        harm: `No journey takes ${count(untaken.length, 'route')}, so nothing shows what a customer who is sent that way must repeat.`,
        details: untaken.map(({ from, to, file = '', line }) => [
          'not taken',
          columns(`${from} -> ${to}`, at({ file, line })),
        ]),
        fix: 'Add a journey for each, or remove a route that is no longer needed.',
      },
    ];
  },
};
