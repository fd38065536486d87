import { firstOfEach } from './shared/questions.js';
import type { Rule } from './shared/rule.js';

export const writeDiscarded: Rule = {
  id: 'write-discarded',
  severity: 'warning',
  needs: 'scan',
  check: ({ scan }) =>
    scan.tools.flatMap(({ name, kind, discarded = [] }) =>
      firstOfEach(discarded, ({ key }) => key ?? '').map((site) => ({
        place: site,
        fact: site.key ?? undefined,
        harm: `${name} changes ${site.key ?? 'the session'} in place, which its SDK does not keep, so the next step will not see it.`,
        fix:
          kind === 'node'
            ? 'Return the new value in the update.'
            : "Save it the SDK's way: with the state's set method, or in a returned update.",
      })),
    ),
};
