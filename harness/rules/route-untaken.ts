import { count } from '../text/messages.js';
import { at, columns, inContract } from './shared/places.js';
import { routeResults } from './shared/route-results.js';
import type { Rule } from './shared/rule.js';

export const routeUntaken: Rule = {
  id: 'route-untaken',
  severity: 'advice',
  needs: 'runs',
  check(evidence) {
    const { isSimulated } = evidence.agent;
    // An SDK's receiver is seen only if the contract asks for it. A simulated step may be refused.
    const isCalled = (tool: string | undefined): boolean =>
      !isSimulated && evidence.paths.some(({ steps }) => steps.some((step) => 'tool' in step && step.tool === tool));
    const untaken = routeResults(evidence).filter(({ journeys, tool }) => journeys.length === 0 && !isCalled(tool));
    if (untaken.length === 0) return [];
    return [
      {
        place: inContract(evidence, 'journeys'),
        severity: isSimulated ? 'warning' : undefined,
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
