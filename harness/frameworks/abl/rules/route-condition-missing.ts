import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { placeAt, setupsOf } from './shared/route-settings.js';

export const routeConditionMissing: Rule<'route-condition-missing', AblScan> = {
  id: 'route-condition-missing',
  severity: 'warning',
  description: 'A customer may be handed over at any time, or never.',
  needs: 'scan',
  check: (evidence) =>
    setupsOf(evidence)
      .filter(({ kind, when }) => kind === 'handoff' && !when)
      .map((setup) => ({
        place: placeAt(setup),
        subject: [setup.from, setup.to],
        harm: `Nothing says when ${setup.from} should hand over to ${setup.to}, so a customer may be sent there at any time, or never.`,
        fix: 'Add a WHEN: an expression, or a sentence in quotes.',
      })),
};
