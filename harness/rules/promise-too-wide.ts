import { sentPlace } from './shared/effects.js';
import { at, inContract } from './shared/places.js';
import { blanketIn, lacksAPart, linesOf, quote, reachOf } from './shared/promises.js';
import { factsLeft, questionsWhere, savedFirst } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import { blocksItsWording, type Draft, type Rule } from './shared/rule.js';

export const promiseTooWide: Rule<'promise-too-wide'> = {
  id: 'promise-too-wide',
  severity: 'error',
  description: 'The customer is promised too much.',
  needs: 'paths',
  blocks: blocksItsWording,
  check: (evidence) =>
    Object.entries(evidence.spec.wording).flatMap(([id, { spoken, promises }]): Draft[] => {
      if (spoken !== 'before') return [];
      const reach = reachOf(evidence, id);
      const broken = questionsWhere(
        evidence,
        (verdict) =>
          reach.questions.includes(verdict.id) &&
          (verdict.status === 'lost' || verdict.viaModel || lacksAPart(evidence, verdict)),
      );
      // On a generated path, a question is unknown whenever a made-up argument may be to blame.
      const written = {
        ...evidence,
        paths: evidence.paths.filter(({ journey }) => Object.hasOwn(evidence.spec.journeys, journey)),
      };
      const unproved = questionsWhere(
        written,
        ({ id: asked, status }) => status === 'unknown' && reach.questions.includes(asked),
      );
      broken.push(...unproved.filter(({ verdict }) => !broken.some((other) => other.verdict.id === verdict.id)));
      const loose = reach.everything
        ? factsLeft(evidence, 'unaccounted')
            .filter(({ said }) => said)
            .sort(savedFirst)
        : [];
      const facts = [...broken.map(({ question }) => question.fact), ...loose.map(({ fact }) => fact)];
      if (facts.length === 0) return [];
      const isCertain = loose.length > 0 || broken[0]!.verdict.status !== 'unknown';
      const texts = linesOf(evidence, id);
      const blanket = blanketIn(texts);
      return [
        {
          wording: id,
          fact: facts[0],
          facts,
          question: broken[0]?.verdict.id,
          journey: broken[0]?.path.journey ?? loose[0]?.journey,
          causedBy:
            loose.length === 0 && broken.every(({ verdict }) => verdict.status === 'lost')
              ? broken.map(({ verdict }) => verdict.id)
              : [],
          place: inContract(evidence, `wording.${id}`),
          harm: `Wording "${id}" promises more than the ${recipient(evidence)} ${isCertain ? 'gets' : 'is known to get'}: ${quote(blanket ?? texts[0] ?? '')}`,
          details: [
            [
              'covers',
              blanket && promises !== 'everything'
                ? 'everything, since its text reads as a blanket promise'
                : undefined,
            ],
            ...broken.map(({ verdict, question }): [string, string] => [
              verdict.viaModel ? 'up to the model' : verdict.partial ? 'only a part' : verdict.status,
              `${question.fact}   "${question.ask}"`,
            ]),
            ['not sent', loose.map(({ fact }) => fact).join(', ')],
            [
              'handoff',
              at(
                sentPlace(
                  evidence,
                  broken[0]?.path ?? evidence.paths.find(({ journey }) => journey === loose[0]!.journey)!,
                ),
              ),
            ],
          ],
          fix: `${isCertain ? 'Pass these on' : 'Show that these arrive'}, or narrow the wording and its promises to what arrives.${loose.length > 0 ? ` What the ${recipient(evidence)} does not need can be declared in internal.` : ''}`,
        },
      ];
    }),
};
