import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { placeAt, setupsOf } from './shared/route-settings.js';

export const routeSwitchShadowed: Rule<'route-switch-shadowed', AblScan> = {
  id: 'route-switch-shadowed',
  severity: 'warning',
  description: 'Switching a route off does not keep customers from its target.',
  needs: 'scan',
  check(evidence) {
    const setups = setupsOf(evidence);
    return setups.flatMap(({ from, to, kind, switch: enabling }): Draft | [] => {
      const open = setups.find(
        (other) => other.from === from && other.to === to && other.kind === kind && !other.switch,
      );
      if (!enabling || !open) return [];
      return {
        place: placeAt(enabling),
        subject: [from, to],
        harm: `Customers still reach ${to} when this is off, because another route to it is always on.`,
        details: [['other route', `${open.file}:${open.line}`]],
        fix: `Give every route to ${to} an ENABLED_WHEN.`,
      };
    });
  },
};
