import { inContract } from './shared/places.js';
import { about, questionsWhere } from './shared/questions.js';
import type { Rule } from './shared/rule.js';

export const factTyped: Rule = {
  id: 'fact-typed',
  severity: 'warning',
  needs: 'runs',
  check(evidence) {
    const recorded = questionsWhere(
      evidence,
      ({ status, origin }) => status === 'answered' && origin && 'tool' in origin,
    );
    const isRecorded = (id: string): boolean => recorded.some(({ verdict }) => verdict.id === id);
    return questionsWhere(evidence, ({ status, id }) => status === 'answered' && !isRecorded(id)).map((sighting) => {
      const { verdict, question } = sighting;
      const source = verdict.origin?.kind === 'set' ? 'a set step' : "the contract's start";
      return {
        ...about(sighting),
        place: inContract(evidence, `questions.${verdict.id}`),
        harm: `"${question.ask}" is answered only because ${source} types ${question.fact} in. If a real session lacks it, the desk asks again.`,
        fix: 'Add a journey in which a tool writes it. If it really comes from outside, ignore this with that reason.',
      };
    });
  },
};
