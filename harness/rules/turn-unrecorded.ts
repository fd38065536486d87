import { inContract } from './shared/places.js';
import { deliveries } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';

export const turnUnrecorded: Rule<'turn-unrecorded'> = {
  id: 'turn-unrecorded',
  severity: 'warning',
  description: 'The desk cannot know what was said.',
  needs: 'runs',
  check: (evidence) =>
    deliveries(evidence).flatMap(({ journey, unrecordedTurns, receiver }) =>
      // A receiver that is given the conversation can read the turn itself.
      (receiver?.long?.arrived ? [] : unrecordedTurns).map((turn) => ({
        journey,
        place: inContract(evidence, `journeys.${journey}`),
        harm: `Customer turn ${turn} leads to no argument and no write, so whatever was said in it, the ${recipient(evidence)} will not know.`,
        fix: `Add the step that saves it. If the turn says nothing that the ${recipient(evidence)} needs, leave it out of the journey.`,
      })),
    ),
};
