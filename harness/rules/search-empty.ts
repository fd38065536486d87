import { inContract } from './shared/places.js';
import type { Rule } from './shared/rule.js';

export const searchEmpty: Rule<'search-empty'> = {
  id: 'search-empty',
  severity: 'warning',
  description: 'Nothing is known of conversations that the journeys do not list.',
  needs: 'runs',
  check(evidence) {
    const { paths = 0, dropped = 0, droppedBy = {} } = evidence.exploration ?? {};
    if (paths > 0 || dropped === 0) return [];
    return [
      {
        place: inContract(evidence, 'journeys'),
        harm: 'No generated path reached the handoff, so nothing is known of conversations that the journeys do not list.',
        details: [
          [
            'dropped',
            Object.entries(droppedBy)
              .map(([code, amount]) => `${amount} ${code}`)
              .join(', '),
          ],
        ],
        fix: 'Add the backend replies or mocks that the other tools need, or explore more paths.',
      },
    ];
  },
};
