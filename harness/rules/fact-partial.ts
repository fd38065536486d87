import { sentPlace } from './shared/effects.js';
import { fieldNames } from './shared/places.js';
import { about, questionsWhere } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';

export const factPartial: Rule<'fact-partial'> = {
  id: 'fact-partial',
  severity: 'warning',
  description: 'The desk may ask for the rest.',
  needs: 'paths',
  check: (evidence) =>
    questionsWhere(evidence, (verdict) => verdict.partial).map((sighting) => ({
      ...about(sighting),
      place: sentPlace(evidence, sighting.path),
      harm: `The ${recipient(evidence)} gets only part of the answer to "${sighting.question.ask}", and may ask for the rest.`,
      details: [
        ['arrives in', fieldNames(sighting.verdict.fields)],
        ['not whole', sighting.verdict.partial!.join(', ')],
      ],
      fix: `Send all of ${sighting.question.fact}. If the part is all that the ${recipient(evidence)} needs, ignore this with that reason. Until then it supports no promise.`,
    })),
};
