import type { Rule } from './shared/rule.js';
import { hasContract } from './shared/source.js';

export const hooksNotRun: Rule = {
  id: 'hooks-not-run',
  severity: 'warning',
  needs: 'scan',
  check(evidence) {
    const [file, ...others] = evidence.scan.declared?.hooks ?? [];
    if (file === undefined) return [];
    return [
      {
        place: { file, line: 1 },
        severity: hasContract(evidence) ? 'warning' : 'advice',
        harm: 'The hooks are not run, and one may block a tool or change what the customer is told.',
        details: [['also in', others.join(', ')]],
        fix: 'Read them for anything that touches the handoff, and test that against the engine.',
      },
    ];
  },
};
