import { touches } from './shared/ignores.js';
import { inContract } from './shared/places.js';
import type { Rule } from './shared/rule.js';

export const ignoreUnused: Rule = {
  id: 'ignore-unused',
  severity: 'warning',
  needs: 'findings',
  check: (evidence, earlier) =>
    evidence.spec.ignore
      .filter((entry) => !earlier.some((raised) => touches(entry, raised)))
      .map(({ rule, fact }) => ({
        fact,
        place: inContract(evidence, 'ignore'),
        harm: `The ignore entry for ${rule}${fact ? ` on ${fact}` : ''} matches nothing, and would hide that fault if it came back.`,
        fix: 'Remove it.',
      })),
};
