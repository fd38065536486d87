import { covers } from '../notation/fact-name.js';
import { at, onNetwork } from './shared/network.js';
import type { Rule } from './shared/rule.js';

export const routePassUndeclared: Rule = {
  id: 'route-pass-undeclared',
  severity: 'advice',
  needs: 'scan',
  check: onNetwork(({ local }) =>
    local.flatMap(([{ from, to, sends }, { holds }]) =>
      sends
        .filter(({ as, grade }) => grade !== 'none' && !holds.some((held) => covers(held, as)))
        .map((sent) => ({
          place: at(sent),
          fact: sent.as,
          harm: `${from} passes ${sent.as}, but ${to} declares no such name, so it may ask for the same thing under another.`,
          fix: `Declare ${sent.as} in ${to}, or pass it under the name that ${to} uses.`,
        })),
    ),
  ),
};
