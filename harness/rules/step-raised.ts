import { firstOfEach } from '../json/lists.js';
import { toolPlace } from './shared/places.js';
import type { Rule } from './shared/rule.js';

export const stepRaised: Rule<'step-raised'> = {
  id: 'step-raised',
  severity: 'warning',
  description: 'What the customer gave a tool may never be saved.',
  needs: 'runs',
  blocks: () => true,
  check: (evidence) =>
    firstOfEach(
      evidence.paths.flatMap(({ journey, raised = [] }) => raised.map((call) => ({ ...call, journey }))),
      ({ tool }) => tool,
    ).map(({ tool, step, journey }) => ({
      journey,
      place: toolPlace(evidence, tool),
      subject: [tool],
      harm: `${tool} raised an error at step ${step + 1} and did not finish, so what the customer gave it may never be saved, and no wording can be approved.`,
      fix: "Mend the tool. If the journey is meant to end in that error, say so in the step's expect.",
    })),
};
