import type { Draft, Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { at, onNetwork, shownAt } from './shared/network.js';

export const routeDelegateStuck: Rule<'route-delegate-stuck', AblScan> = {
  id: 'route-delegate-stuck',
  severity: 'error',
  description: 'The call fails, and its caller gets no answer.',
  needs: 'scan',
  check: onNetwork((ways) =>
    ways.local
      .filter(([{ kind }]) => kind === 'delegate')
      .flatMap(([link, { asks }]): Draft[] => {
        const { from, to, gives } = link;
        const permanent = ways.handoffsFrom(to).find(({ returns }) => !returns);
        const drafts = asks
          .filter(({ name }) => !gives.includes(name))
          .map((asked): Draft => ({
            place: at(link),
            fact: asked.name,
            subject: [from, to],
            harm: `${to} needs ${asked.name}, which ${from} does not give it. A delegate cannot ask the customer, so the call fails.`,
            details: [['needed at', shownAt(asked)]],
            fix: `Add ${asked.name} to the delegate's input, or give it a default.`,
          }));
        if (!permanent) return drafts;
        return [
          ...drafts,
          {
            place: at(link),
            subject: [from, to, permanent.to],
            harm: `${to} hands off to ${permanent.to} for good, which a delegate cannot do, so ${from} gets no answer.`,
            details: [['its route', shownAt(permanent)]],
            fix: `Hand off to ${to} instead of delegating, or remove its route.`,
          },
        ];
      }),
  ),
};
