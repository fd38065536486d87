import { frameworkOf } from '../frameworks/index.js';
import type { Origin } from '../model/evidence.js';
import { inContract } from './shared/places.js';
import { about, questionsWhere } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';

export const factTyped: Rule<'fact-typed'> = {
  id: 'fact-typed',
  severity: 'warning',
  description: 'A real session may lack the answer.',
  needs: 'runs',
  check(evidence) {
    const { spec } = evidence;
    const isDeclaredSet = ({ kind }: Origin, id: string): boolean | undefined =>
      kind === 'set' && frameworkOf(spec).isSetInProduction?.(evidence, spec.questions[id]!.fact);
    const recorded = questionsWhere(
      evidence,
      ({ status, origin, id }) => status === 'answered' && origin && ('tool' in origin || isDeclaredSet(origin, id)),
    );
    // A seeded row stands for a record that production has, such as the customer's.
    const tables = Object.values(spec.databases ?? {}).flatMap(({ rows = {} }) => Object.keys(rows));
    const isRecorded = (id: string): boolean =>
      recorded.some(({ verdict }) => verdict.id === id) ||
      tables.some((table) => spec.questions[id]!.fact.startsWith(`${table}.`));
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
