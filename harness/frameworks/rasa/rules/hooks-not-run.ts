import type { Rule } from '../../../rules/shared/rule.js';
import type { RasaScan } from '../scan/types.js';

export const hooksNotRun: Rule<'hooks-not-run', RasaScan> = {
  id: 'hooks-not-run',
  severity: 'warning',
  description: 'A hook may block a tool or change what the customer is told, unseen.',
  needs: 'scan',
  check(evidence) {
    const [file, ...others] = evidence.scan.declared.hooks ?? [];
    if (file === undefined) return [];
    return [
      {
        place: { file, line: 1 },
        severity: evidence.spec ? 'warning' : 'advice',
        harm: 'The hooks are not run, and one may block a tool or change what the customer is told.',
        details: [['also in', others.join(', ')]],
        fix: 'Read them for anything that touches the handoff, and test that against the engine.',
      },
    ];
  },
};
