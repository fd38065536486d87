import { inContract } from './shared/places.js';
import type { Rule } from './shared/rule.js';

export const mutantSurvived: Rule<'mutant-survived'> = {
  id: 'mutant-survived',
  severity: 'warning',
  description: 'A fault of this kind would reach customers with the tests green.',
  needs: 'runs',
  check: (evidence) =>
    (evidence.mutants ?? [])
      .filter(({ status }) => status === 'survived')
      .map(({ fact, change, remedy, section }) => ({
        fact,
        place: inContract(evidence, section),
        subject: [change],
        harm: `If ${change}, this contract would still pass, and the customer would be the first to notice.`,
        fix: `To catch it, add to the contract: ${remedy}`,
      })),
};
