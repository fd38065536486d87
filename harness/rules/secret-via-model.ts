import { firstOfEach, unique } from '../json/lists.js';
import { sentPlace } from './shared/effects.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';

export const secretViaModel: Rule<'secret-via-model'> = {
  id: 'secret-via-model',
  severity: 'warning',
  description: 'A model that repeats a secret passes it on.',
  needs: 'paths',
  check(evidence) {
    const freeTextLeaks = evidence.paths.flatMap((path) =>
      path.freeTextLeaks.map((freeTextLeak) => ({ ...freeTextLeak, path })),
    );
    return firstOfEach(freeTextLeaks, ({ argument }) => argument).map(({ argument, secret, path }) => {
      const facts = unique(
        freeTextLeaks
          .filter((freeTextLeak) => freeTextLeak.argument === argument)
          .map((freeTextLeak) => freeTextLeak.secret),
      );
      return {
        fact: secret,
        facts,
        journey: path.journey,
        place: sentPlace(evidence, path),
        harm: `If the model repeats ${facts.join(' or ')} in ${argument}, the ${recipient(evidence)} will see the customer's secret.`,
        fix: 'Compose that text from fields in code, or remove the secrets from it before it is sent.',
      };
    });
  },
};
