import type { Rule } from './shared/rule.js';

const MOST_LISTED = 20;

export const baselineStale: Rule<'baseline-stale'> = {
  id: 'baseline-stale',
  severity: 'error',
  description: 'A fault that was mended could come back unseen.',
  needs: 'store',
  check({ mended, spec }) {
    if (!mended?.faults.length) return [];
    const { file, faults, isOrphan } = mended;
    const command = spec || isOrphan ? '`deskcheck check --update` or `vitest -u`' : 'this scan with `--update`';
    return [
      {
        place: { file },
        harm: isOrphan
          ? 'The contract of this baseline is gone, and a new one of the same name would have its faults excused.'
          : 'The baseline lists faults that are no longer found, and would let them reach customers again unseen.',
        details: [
          ...faults
            .slice(0, MOST_LISTED)
            .map(({ rule, wording, question, fact, about }): [string, string] => [
              rule,
              [wording, question, fact, about].filter(Boolean).join('   '),
            ]),
          ['', faults.length > MOST_LISTED ? `and ${faults.length - MOST_LISTED} more` : undefined],
        ],
        fix: `Run ${command} to take them out, and commit the result.`,
      },
    ];
  },
};
