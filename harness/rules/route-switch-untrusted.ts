import { placeAt, setupsOf } from './shared/route-settings.js';
import type { Rule } from './shared/rule.js';

export const routeSwitchUntrusted: Rule = {
  id: 'route-switch-untrusted',
  severity: 'advice',
  needs: 'scan',
  check: (evidence) =>
    setupsOf(evidence).flatMap(({ to, switch: enabling }) =>
      (enabling?.untrusted ?? []).map((fact) => ({
        ...{ place: placeAt(enabling!), fact },
        harm: `Whoever calls the channel sets ${fact}, so anyone can open the route to ${to}.`,
        fix: 'Test a value that a tool or the sign-in has set.',
      })),
    ),
};
