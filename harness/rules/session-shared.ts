import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';
import { variationsOf } from './shared/variations.js';

export const sessionShared: Rule<'session-shared'> = {
  id: 'session-shared',
  severity: 'error',
  description: "One customer's details go to the desk as another's.",
  needs: 'runs',
  // One variable that all customers share is one fault, whichever of its values is seen.
  check: (evidence) =>
    variationsOf(evidence, 'shared')
      .slice(0, 1)
      .map(({ about, fact, field, isWrapped }) => ({
        ...about,
        fact,
        uncertain: isWrapped,
        harm: `The ${recipient(evidence)} is sent another customer's ${fact}, so this customer is taken for them and may hear their details.`,
        details: [['shown in', field || 'the package']],
        fix: "Keep each conversation's values in its session or under its id, and not in a module's variable. If each has a process of its own, set agent.ownProcess.",
      })),
};
