import { firstOfEach, unique } from '../json/lists.js';
import { sentPlace } from './shared/effects.js';
import type { Rule } from './shared/rule.js';

export const secretLeaked: Rule<'secret-leaked'> = {
  id: 'secret-leaked',
  severity: 'error',
  description: 'Whoever sees or hears the handoff can recover a secret.',
  needs: 'paths',
  check(evidence) {
    const leaks = evidence.paths.flatMap((path) => path.leaks.map((leak) => ({ ...leak, path })));
    return firstOfEach(leaks, ({ secret }) => secret).map(({ secret, path, outage }) => {
      const own = leaks.filter((leak) => leak.secret === secret && leak.path === path && leak.outage === outage);
      const places = (how: string): string =>
        unique(own.filter((leak) => leak.how === how).map(({ where }) => where)).join(', ');
      const { characters, allowed } = own.find(({ shown }) => shown)?.shown ?? {};
      return {
        fact: secret,
        journey: path.journey,
        place: own[0]!.at ?? sentPlace(evidence, path),
        harm: `The customer's secret ${secret} can be recovered by whoever sees or hears the handoff.`,
        details: [
          ['shown in', places('shown')],
          ['followed by', places('follows')],
          [
            'too much in',
            characters ? `${places('too-much')}, with ${characters} characters where ${allowed} may be seen` : '',
          ],
          ['when', outage && `'${outage}' fails`],
        ],
        fix: places('shown')
          ? 'Leave it out, and send only the outcome that it decided.'
          : !places('follows')
            ? `Show less of it. If that much may be seen, write its entry in reveals as { field, characters: ${characters} }.`
            : `Leave out what is derived from it. If a part may be seen, name that field in reveals: { '${secret}': [...] }.`,
      };
    });
  },
};
