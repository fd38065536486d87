import type { Wrong } from '../model/evidence.js';
import { sentPlace, whereItWent } from './shared/effects.js';
import { describeOrigin, originPlace } from './shared/places.js';
import { about, questionsWhere } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';

function explain(wrong: Wrong): string {
  switch (wrong.kind) {
    case 'placeholder':
      return 'is filled, but stays the same when the fact changes';
    case 'earlier-value':
      return 'holds an earlier value of the fact, not the last';
    case 'correction':
      return 'keeps the first value when the step is repeated with a corrected one';
    case 'invented':
      return `holds ${wrong.value}, which was made up at random and saved as ${wrong.fact}`;
    case 'other-fact':
      return `follows ${wrong.fact} instead`;
  }
}

export const factWrong: Rule<'fact-wrong'> = {
  id: 'fact-wrong',
  severity: 'error',
  description: 'The desk is given a wrong answer.',
  needs: 'paths',
  check: (evidence) =>
    questionsWhere(evidence, (verdict) => verdict.wrong).map((sighting) => {
      const { verdict, question, path } = sighting;
      const field = verdict.wrong!.field || 'the package';
      const { fact } = question;
      const isUnsaved = verdict.wrong!.kind === 'correction' && verdict.wrong!.isUnsaved;
      return {
        ...about(sighting),
        place: isUnsaved ? originPlace(evidence, fact, verdict.origin) : sentPlace(evidence, path),
        harm: `The ${recipient(evidence)} will be given a wrong answer to "${question.ask}", and the customer will have to correct it.`,
        details: [
          describeOrigin(evidence, fact, verdict.origin),
          ['field', `${field} ${explain(verdict.wrong!)}`],
          ...whereItWent(sighting),
        ],
        fix: isUnsaved
          ? `Write the new value to ${fact}. If it may be written only once, have the tool's result say that the first one stands.`
          : `Fill ${field} from ${fact} as it stands at the handoff.`,
      };
    }),
};
