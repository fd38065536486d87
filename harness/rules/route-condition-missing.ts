import { placeAt, setupsOf } from './shared/route-settings.js';
import type { Rule } from './shared/rule.js';

export const routeConditionMissing: Rule = {
  id: 'route-condition-missing',
  severity: 'warning',
  needs: 'scan',
  check: (evidence) =>
    setupsOf(evidence)
      .filter(({ kind, when }) => kind === 'handoff' && !when)
      .map((setup) => ({
        place: placeAt(setup),
        harm: `Nothing says when ${setup.from} should hand over to ${setup.to}, so a customer may be sent there at any time, or never.`,
        fix: 'Add a WHEN: an expression, or a sentence in quotes.',
      })),
};
