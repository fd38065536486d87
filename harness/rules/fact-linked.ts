import { describeSending, sentPlace } from './shared/effects.js';
import { about, questionsWhere } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';

export const factLinked: Rule<'fact-linked'> = {
  id: 'fact-linked',
  severity: 'warning',
  description: 'The desk asks again unless it opens another record.',
  needs: 'paths',
  check: (evidence) =>
    questionsWhere(evidence, ({ status, went }) => status === 'answered' && went).map((sighting) => ({
      ...about(sighting),
      place: sentPlace(evidence, sighting.path),
      harm: `The package has only the key of the record that answers "${sighting.question.ask}", so the ${recipient(evidence)} asks again unless it sees that record.`,
      details: [['saved to', describeSending(sighting.verdict.went)]],
      fix: `Copy ${sighting.question.fact} into the package. If the ${recipient(evidence)} does see that record, list it in handoff.package.`,
    })),
};
