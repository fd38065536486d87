import { overlaps } from '../json/path.js';
import type { Origin } from '../model/evidence.js';
import { inContract } from './shared/places.js';
import { about, questionsWhere } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';

export const factTyped: Rule = {
  id: 'fact-typed',
  severity: 'warning',
  needs: 'runs',
  check(evidence) {
    const { scan, spec } = evidence;
    // Where the project itself lets the model set a key, a set step is how a real session gets it.
    const isDeclaredSet = ({ kind }: Origin, id: string): boolean =>
      kind === 'set' &&
      (evidence.agent.isSimulated === true ||
        (scan.declared !== undefined &&
          scan.outside.writes.some(({ key }) => key !== null && overlaps(key, spec.questions[id]!.fact))));
    const recorded = questionsWhere(
      evidence,
      ({ status, origin, id }) => status === 'answered' && origin && ('tool' in origin || isDeclaredSet(origin, id)),
    );
    const isRecorded = (id: string): boolean => recorded.some(({ verdict }) => verdict.id === id);
    return questionsWhere(evidence, ({ status, id }) => status === 'answered' && !isRecorded(id)).map((sighting) => {
      const { verdict, question } = sighting;
      const source = verdict.origin?.kind === 'set' ? 'a set step' : "the contract's start";
      return {
        ...about(sighting),
        place: inContract(evidence, `questions.${verdict.id}`),
        harm: `"${question.ask}" is answered only because ${source} types ${question.fact} in. If a real session lacks it, the ${recipient(evidence)} asks again.`,
        fix: 'Add a journey in which a tool writes it. If it really comes from outside, ignore this with that reason.',
      };
    });
  },
};
