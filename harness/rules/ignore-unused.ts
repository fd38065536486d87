import { touches } from './shared/ignores.js';
import { inContract } from './shared/places.js';
import type { Rule } from './shared/rule.js';

export const ignoreUnused: Rule<'ignore-unused'> = {
  id: 'ignore-unused',
  severity: 'warning',
  description: 'A fault that comes back would be hidden.',
  needs: 'findings',
  check: ({ spec }, earlier) =>
    (spec?.ignore ?? [])
      .filter((entry) => !earlier.some((raised) => touches(entry, raised)))
      .map(({ rule, fact }) => ({
        fact,
        place: inContract({ spec }, 'ignore'),
        subject: [rule],
        harm: `The ignore entry for ${rule}${fact ? ` on ${fact}` : ''} matches nothing, and would hide that fault if it came back.`,
        fix: 'Remove it.',
      })),
};
