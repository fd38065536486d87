import { sentPlace } from './shared/effects.js';
import { at, inContract } from './shared/places.js';
import { blanketIn, blanketWords, linesOf, quote, reachOf } from './shared/promises.js';
import { recipient } from './shared/recipient.js';
import { blocksItsWording, type Draft, type Rule } from './shared/rule.js';
import { shortfallOf } from './shared/shortfall.js';
import { lineBefore } from './shared/supported-line.js';

export const promiseTooWide: Rule<'promise-too-wide'> = {
  id: 'promise-too-wide',
  severity: 'error',
  description: 'The customer is promised too much.',
  needs: 'paths',
  blocks: blocksItsWording,
  check: (evidence) =>
    Object.entries(evidence.spec.wording).flatMap(([id, { spoken }]): Draft[] => {
      if (spoken !== 'before') return [];
      const { broken, loose, facts } = shortfallOf(evidence, reachOf(evidence, id));
      if (facts.length === 0) return [];
      const isCertain = loose.length > 0 || broken[0]!.verdict.status !== 'unknown';
      const texts = linesOf(evidence, id);
      const [blanket, supported] = [blanketIn(texts), lineBefore(evidence)];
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
            ['reads', blanketWords(texts.find((text) => blanketIn([text])))],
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
            ['supported', `${JSON.stringify(supported.text)}, with promises: ${JSON.stringify(supported.promises)}`],
          ],
          fix: `${isCertain ? 'Pass these on' : 'Show that these arrive'}, or narrow the wording and its promises to what arrives.${loose.length > 0 ? ` What the ${recipient(evidence)} does not need can be declared in internal.` : ''}`,
        },
      ];
    }),
};
