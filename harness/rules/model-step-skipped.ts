import { firstOfEach } from '../json/lists.js';
import { toolPlace } from './shared/places.js';
import type { Rule } from './shared/rule.js';

export const modelStepSkipped: Rule<'model-step-skipped'> = {
  id: 'model-step-skipped',
  severity: 'warning',
  description: 'A guardrail may stop, in production, a handoff that passes here.',
  needs: 'runs',
  check(evidence) {
    const skipped = firstOfEach(
      evidence.paths.flatMap((path) => path.skipped ?? []),
      ({ what }) => what,
    );
    if (skipped.length === 0) return [];
    return [
      {
        place: toolPlace(evidence, skipped[0]!.tool),
        harm: 'Some code needs a model and was not run. In production it may stop a handoff, or change what is sent.',
        details: skipped.map(({ what }) => ['skipped', what]),
        fix: "Test that code some other way, then say rules: { 'model-step-skipped': 'off' }.",
      },
    ];
  },
};
