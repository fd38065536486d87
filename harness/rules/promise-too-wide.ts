import { inContract } from './shared/places.js';
import { blanketIn, quote, reachOf } from './shared/promises.js';
import { factsLeft, questionsWhere, savedFirst } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Draft, Rule } from './shared/rule.js';

export const promiseTooWide: Rule = {
  id: 'promise-too-wide',
  severity: 'error',
  needs: 'paths',
  check: (evidence) =>
    Object.entries(evidence.spec.wording).flatMap(([id, { spoken, promises }]): Draft[] => {
      if (spoken !== 'before') return [];
      const reach = reachOf(evidence, id);
      const broken = questionsWhere(
        evidence,
        (verdict) => reach.questions.includes(verdict.id) && (verdict.status === 'lost' || verdict.viaModel),
      );
      const loose = reach.everything
        ? factsLeft(evidence, 'unaccounted')
            .filter(({ said }) => said)
            .sort(savedFirst)
        : [];
      const facts = [...broken.map(({ question }) => question.fact), ...loose.map(({ fact }) => fact)];
      if (facts.length === 0) return [];
      const texts = evidence.wording[id] ?? [];
      const blanket = blanketIn(texts);
      return [
        {
          wording: id,
          fact: facts[0],
          facts,
          question: broken[0]?.verdict.id,
          journey: broken[0]?.path.journey ?? loose[0]?.journey,
          causedBy:
            loose.length === 0 && broken.every(({ verdict }) => !verdict.viaModel)
              ? broken.map(({ verdict }) => verdict.id)
              : [],
          place: inContract(evidence, `wording.${id}`),
          harm: `Wording "${id}" promises more than the ${recipient(evidence)} gets: ${quote(blanket ?? texts[0] ?? '')}`,
          details: [
            [
              'covers',
              blanket && promises !== 'everything'
                ? 'everything, since its text reads as a blanket promise'
                : undefined,
            ],
            ...broken.map(({ verdict, question }): [string, string] => [
              verdict.viaModel ? 'up to the model' : 'lost',
              `${question.fact}   "${question.ask}"`,
            ]),
            ['not sent', loose.map(({ fact }) => fact).join(', ')],
          ],
          fix: `Pass these on, or narrow the wording and its promises to what arrives.${loose.length > 0 ? ` What the ${recipient(evidence)} does not need can be declared in internal.` : ''}`,
        },
      ];
    }),
};
