import { covers } from '../../../notation/fact-name.js';
import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork } from './shared/network.js';

export const routePassUndeclared: Rule<'route-pass-undeclared', AblScan> = {
  id: 'route-pass-undeclared',
  severity: 'advice',
  description: 'The receiver may ask for the same fact under another name.',
  needs: 'scan',
  check: onNetwork(({ local }) =>
    local.flatMap(([{ from, to, sends }, { holds }]) =>
      sends
        .filter(({ as, grade }) => grade !== 'none' && !holds.some((held) => covers(held, as)))
        .map((sent) => ({
          place: at(sent),
          fact: sent.as,
          subject: [from, to],
          harm: `${from} passes ${sent.as}, but ${to} declares no such name, so it may ask for the same thing under another.`,
          fix: `Declare ${sent.as} in ${to}, or pass it under the name that ${to} uses.`,
        })),
    ),
  ),
};
