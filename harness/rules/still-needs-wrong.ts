import { listReader } from '../guess/question-list.js';
import { firstOfEach } from '../json/lists.js';
import { pathText, valueAt } from '../json/path.js';
import { unwrap } from '../json/values.js';
import { toolPlace } from './shared/places.js';
import { deliveries } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Draft, Rule } from './shared/rule.js';

export const stillNeedsWrong: Rule<'still-needs-wrong'> = {
  id: 'still-needs-wrong',
  severity: 'error',
  description: 'The customer is asked with no warning, or for nothing.',
  needs: 'paths',
  check(evidence) {
    const {
      handoff: { stillNeeds },
      questions,
    } = evidence.spec;
    if (stillNeeds === undefined) return [];
    const name = pathText(stillNeeds);
    const read = listReader(questions);
    const drafts = deliveries(evidence).flatMap(({ journey, handoff, verdicts }): Draft[] => {
      const common = { journey, place: toolPlace(evidence, handoff.tool) };
      const list = valueAt(handoff.result, stillNeeds) ?? null;
      if (list === null) {
        const harm = `The result of ${handoff.tool} has no ${name}, so nobody is told what the ${recipient(evidence)} must still ask.`;
        return [{ ...common, harm, fix: 'Return the list, empty if need be, or correct handoff.stillNeeds.' }];
      }
      const { ids } = read(unwrap(list));
      return verdicts.flatMap(({ id, status, viaModel }) => {
        const question = questions[id]!;
        const isEither = status === 'unknown' || status === 'not-applicable' || viaModel;
        if (isEither || ids.includes(id) === (status !== 'answered')) return [];
        const harm =
          status === 'answered'
            ? `${name} lists "${question.ask}", which the package answers, so the customer will be asked again for nothing.`
            : `${name} leaves out "${question.ask}", so the customer is not warned that the ${recipient(evidence)} will ask.`;
        const fix =
          "Compute the list from the package that is sent. If it names the question another way, add that to the question's listedAs.";
        return [{ ...common, question: id, fact: question.fact, causedBy: status === 'lost' ? [id] : [], harm, fix }];
      });
    });
    return firstOfEach(drafts, ({ harm }) => harm);
  },
};
