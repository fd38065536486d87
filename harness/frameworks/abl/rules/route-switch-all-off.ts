import { unique } from '../../../json/lists.js';
import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { placeAt, setupsOf } from './shared/route-settings.js';

export const routeSwitchAllOff: Rule<'route-switch-all-off', AblScan> = {
  id: 'route-switch-all-off',
  severity: 'warning',
  description: 'The customer can be left with nowhere to go.',
  needs: 'scan',
  check(evidence) {
    const setups = setupsOf(evidence);
    return unique(setups.map(({ from }) => from)).flatMap((agent) => {
      const own = setups.filter(({ from }) => from === agent);
      const first = own.find(({ kind }) => kind === 'handoff');
      if (!first || own.some((setup) => !setup.switch)) return [];
      return {
        place: placeAt(first),
        subject: [agent],
        harm: `Every route of ${agent} can be switched off, which would leave the customer with nowhere to go.`,
        fix: 'Add a route with no ENABLED_WHEN, to an agent that any customer may reach.',
      };
    });
  },
};
