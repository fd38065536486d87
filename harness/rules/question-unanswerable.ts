import { likely } from '../guess/likely.js';
import { inContract } from './shared/places.js';
import { reachOf } from './shared/promises.js';
import { deliveries, questionsWhere } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';
import { writtenKeys } from './shared/writers.js';

export const questionUnanswerable: Rule<'question-unanswerable'> = {
  id: 'question-unanswerable',
  severity: 'error',
  description: 'The desk always asks.',
  needs: 'runs',
  blocks: ({ question }, id, evidence) => reachOf(evidence, id).questions.includes(question!),
  check(evidence) {
    if (deliveries(evidence).length === 0) return [];
    const held = questionsWhere(evidence, ({ status }) => status !== 'open' && status !== 'not-applicable').map(
      ({ verdict }) => verdict.id,
    );
    const asked = Object.values(evidence.spec.questions).map(({ fact }) => fact);
    return Object.entries(evidence.spec.questions)
      .filter(([id, { alwaysAsk }]) => !alwaysAsk && !held.includes(id))
      .map(([id, { ask, fact, when }]) => ({
        question: id,
        fact,
        place: inContract(evidence, `questions.${id}`),
        harm: `The ${recipient(evidence)} will always ask "${ask}": no journey holds ${fact} when the package is sent${when ? " and the question's `when` is met" : ''}.`,
        details: [
          [
            'likely',
            likely(
              fact,
              writtenKeys(evidence).filter((key) => !asked.includes(key)),
            ),
          ],
        ],
        fix: "Add a journey that answers it, correct the question's fact, or mark it alwaysAsk.",
      }));
  },
};
