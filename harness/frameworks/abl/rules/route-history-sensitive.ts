import { unique } from '../../../json/lists.js';
import { reasonFor } from '../../../rules/shared/route-results.js';
import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { historiesOf } from './shared/route-settings.js';

export const routeHistorySensitive: Rule<'route-history-sensitive', AblScan> = {
  id: 'route-history-sensitive',
  severity: 'warning',
  description: 'A receiver sees personal details that it may not need.',
  needs: 'scan',
  check: (evidence) =>
    historiesOf(evidence).flatMap(({ effective, sensitive, from, to, place }): Draft | [] => {
      if (effective !== 'all' || sensitive.length === 0 || reasonFor(evidence, { from, to })) return [];
      const facts = unique(sensitive.map(({ name }) => name));
      const declared = sensitive.find(({ isDeclared }) => isDeclared);
      const { file, line } = declared ?? sensitive[0]!;
      return {
        ...{ place, facts },
        severity: declared ? undefined : 'advice',
        harm: `${to} gets the whole conversation, in which the customer may have given ${facts.join(', ')}.`,
        details: [['gathered at', `${file}:${line}`]],
        fix: `Send less history, or say why it is needed in the contract's routes.reasons, under "${from} -> ${to}".`,
      };
    }),
};
