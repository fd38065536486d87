import { count } from '../text/messages.js';
import { at, columns, inContract } from './shared/places.js';
import { routeResults } from './shared/route-results.js';
import type { Rule } from './shared/rule.js';

export const routeUntaken: Rule<'route-untaken'> = {
  id: 'route-untaken',
  severity: 'advice',
  description: 'Nothing shows what a customer who is sent along a route must repeat.',
  needs: 'runs',
  check(evidence) {
    // Where a project declares every agent, its routes are the point, and a run reports each one that is taken.
    const isDeclared = evidence.scan.agents !== undefined;
    // An SDK's receiver is seen only if the contract asks for it.
    const isCalled = (tool: string | undefined): boolean =>
      !isDeclared && evidence.paths.some(({ steps }) => steps.some((step) => 'tool' in step && step.tool === tool));
    const untaken = routeResults(evidence).filter(({ journeys, tool }) => journeys.length === 0 && !isCalled(tool));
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
