import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { placeAt, setupsOf } from './shared/route-settings.js';

export const routeConditionUnmet: Rule<'route-condition-unmet', AblScan> = {
  id: 'route-condition-unmet',
  severity: 'warning',
  description: 'A route waits for something that never comes.',
  needs: 'scan',
  check: (evidence) =>
    setupsOf(evidence).flatMap(({ from, to, when, switch: enabling }) =>
      [when, enabling].flatMap((condition): Draft[] => {
        if (!condition) return [];
        const place = placeAt(condition);
        if (condition.isAlwaysFalse)
          return [
            {
              place,
              subject: [from, to],
              harm: `This condition is always false, so no customer reaches ${to} by it.`,
              details: [['condition', condition.text]],
              fix: 'Correct it, or remove the route. To search a text, write: text contains "word".',
            },
          ];
        return [
          ...condition.unsourced.map((fact) => ({
            ...{ place, fact },
            subject: [from, to],
            harm: `Nothing gives ${fact} a value in ${from}, so the route to ${to} does not depend on it as it was meant to.`,
            fix: `Gather, set or pass ${fact}. If the channel supplies it, list it in the contract's routes.inputs.`,
          })),
          ...condition.unknownIntents.map((intent) => ({
            place,
            subject: [from, to, intent],
            harm: `${from} has no intent "${intent}", so no customer reaches ${to} by it.`,
            fix: 'Add it to INTENTS, or correct its spelling.',
          })),
        ];
      }),
    ),
};
