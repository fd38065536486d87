import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { placeAt, setupsOf } from './shared/route-settings.js';

export const routeSwitchUntrusted: Rule<'route-switch-untrusted', AblScan> = {
  id: 'route-switch-untrusted',
  severity: 'advice',
  description: 'A caller can grant itself a route.',
  needs: 'scan',
  check: (evidence) =>
    setupsOf(evidence).flatMap(({ from, to, switch: enabling }) =>
      (enabling?.untrusted ?? []).map((fact) => ({
        ...{ place: placeAt(enabling!), fact },
        subject: [from, to],
        harm: `Whoever calls the channel sets ${fact}, so anyone can open the route to ${to}.`,
        fix: 'Test a value that a tool or the sign-in has set.',
      })),
    ),
};
