import { changesSinceApproval } from './shared/approval.js';
import { inContract } from './shared/places.js';
import type { Rule } from './shared/rule.js';

export const wordingUnapproved: Rule = {
  id: 'wording-unapproved',
  severity: 'error',
  needs: 'runs',
  check: (evidence, earlier) =>
    Object.keys(evidence.spec.wording).flatMap((id) => {
      const details = changesSinceApproval(evidence, id);
      if (details.length === 0) return [];
      return {
        wording: id,
        place: inContract(evidence, `wording.${id}`),
        harm: `The customer would hear wording "${id}" in a form that nobody has approved.`,
        details,
        fix: `${earlier.some(({ wording }) => wording === id) ? 'Mend what blocks it' : 'Read it'}, then run \`deskcheck approve ${evidence.spec.id}\` and commit the approval.`,
      };
    }),
};
