import { firstOfEach } from '../json/lists.js';
import { sentPlace } from './shared/effects.js';
import { deliveries } from './shared/questions.js';
import type { Rule } from './shared/rule.js';

export const handoffUnannounced: Rule<'handoff-unannounced'> = {
  id: 'handoff-unannounced',
  severity: 'warning',
  description: 'The customer is handed over and not told.',
  needs: 'paths',
  check: (evidence) =>
    firstOfEach(
      deliveries(evidence).filter(({ handoff }) => handoff.announcedBy),
      ({ handoff }) => handoff.tool,
    ).map((path) => {
      const { tool, announcedBy } = path.handoff;
      return {
        journey: path.journey,
        place: sentPlace(evidence, path),
        subject: [tool],
        harm: `${tool} hands the customer over without a word, so they will think that the agent has stopped answering.`,
        details: [['told by', `${announcedBy}, in another journey`]],
        fix: 'Give the notice on this path too, from the code that all transfers share.',
        fixSpeaks: true,
      };
    }),
};
