import { isRephrased } from '../notation/handoff.js';
import { inContract } from './shared/places.js';
import type { Rule } from './shared/rule.js';

export const wordingRephrased: Rule<'wording-rephrased'> = {
  id: 'wording-rephrased',
  severity: 'warning',
  description: 'The customer may hear a wider promise than the approved one.',
  needs: 'runs',
  check: (evidence) =>
    Object.entries(evidence.spec.wording)
      .filter(([, wording]) => isRephrased(wording))
      .map(([id]) => ({
        wording: id,
        place: inContract(evidence, `wording.${id}`),
        harm: `A model may reword "${id}", so the customer can hear a wider promise than the approved one.`,
        fix: 'Send the line from code. If code already speaks it word for word, say rephrased: false.',
        fixSpeaks: true,
      })),
};
