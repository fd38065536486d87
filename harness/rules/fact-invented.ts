import { sentPlace } from './shared/effects.js';
import { quote } from './shared/promises.js';
import { about, questionsWhere } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';

export const factInvented: Rule<'fact-invented'> = {
  id: 'fact-invented',
  severity: 'warning',
  description: 'The desk acts on an answer that the customer never gave.',
  needs: 'paths',
  check: (evidence) =>
    questionsWhere(evidence, ({ invented }) => invented).map((sighting) => {
      const { field, value } = sighting.verdict.invented!;
      return {
        ...about(sighting),
        place: sentPlace(evidence, sighting.path),
        harm: `The customer has not answered "${sighting.question.ask}", and the ${recipient(evidence)} is sent what reads as an answer, so it will not ask.`,
        details: [['field', `${field || 'the package'} holds ${quote(value)}`]],
        fix: `Leave the field empty, or say that it was not given. If the ${recipient(evidence)} knows this value for no answer, list it in the question's emptyValues.`,
      };
    }),
};
