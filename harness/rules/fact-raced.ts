import { firstOfEach } from '../json/lists.js';
import { originPlace } from './shared/places.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';
import { variationsOf } from './shared/variations.js';

export const factRaced: Rule<'fact-raced'> = {
  id: 'fact-raced',
  severity: 'error',
  description: 'An answer is lost when the model makes its calls at once.',
  needs: 'runs',
  check: (evidence) =>
    firstOfEach(variationsOf(evidence, 'raced'), ({ question }) => question).map(({ about, question, tools }) => {
      const { ask, fact } = evidence.spec.questions[question]!;
      const { verdicts, handoff } = evidence.paths.find(({ journey }) => journey === about.journey)!;
      return {
        ...about,
        question,
        fact,
        place: originPlace(evidence, fact, verdicts.find(({ id }) => id === question)!.origin),
        severity: about.shownBy && 'warning',
        harm: `If the model calls ${tools.join(' and ')} in one reply, the ${recipient(evidence)} will ask "${ask}", which the customer already answered.`,
        fix: tools.includes(handoff!.tool)
          ? `The transfer starts before ${fact} is saved. Gate it on that, or turn parallel tool calls off.`
          : 'One call writes over what another saved. Save only what changed, make the writes wait for each other, or turn parallel tool calls off.',
      };
    }),
};
