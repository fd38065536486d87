import { firstOfEach, listOf } from '../json/lists.js';
import { pathText, valueAt } from '../json/path.js';
import { textsIn, unwrap } from '../json/values.js';
import { tokensOf } from '../match/shows.js';
import type { Question } from '../model/contract.js';
import type { Json } from '../model/json.js';
import { toolPlace } from './shared/places.js';
import { deliveries } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Draft, Rule } from './shared/rule.js';

function isListed(list: Json, id: string, { ask, listedAs }: Question): boolean {
  const plain = (text: string): string => tokensOf(text).join(' ');
  const entries = typeof list === 'string' ? [list, ...list.split(/[,;|\n]|(?<=\?)/)] : textsIn(list);
  const names = [id, ask, ...listOf(listedAs)].map(plain);
  return entries.some((entry) => names.includes(plain(entry)));
}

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
    const drafts = deliveries(evidence).flatMap(({ journey, handoff, verdicts }): Draft[] => {
      const common = { journey, place: toolPlace(evidence, handoff.tool) };
      const list = valueAt(handoff.result, stillNeeds) ?? null;
      if (list === null) {
        const harm = `The result of ${handoff.tool} has no ${name}, so nobody is told what the ${recipient(evidence)} must still ask.`;
        return [{ ...common, harm, fix: 'Return the list, empty if need be, or correct handoff.stillNeeds.' }];
      }
      return verdicts.flatMap(({ id, status, viaModel }) => {
        const question = questions[id]!;
        const isEither = status === 'unknown' || status === 'not-applicable' || viaModel;
        if (isEither || isListed(unwrap(list), id, question) === (status !== 'answered')) return [];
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
