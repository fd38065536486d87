import { firstOfEach } from '../json/lists.js';
import { handoffWording } from '../notation/handoff.js';
import { inContract } from './shared/places.js';
import { blanketIn, quote, saidOn } from './shared/promises.js';
import type { Draft, Rule } from './shared/rule.js';

export const wordingUnlisted: Rule<'wording-unlisted'> = {
  id: 'wording-unlisted',
  severity: 'warning',
  description: 'The customer may hear a form of the wording that is in no approval.',
  needs: 'paths',
  check({ spec, paths, wording }) {
    // `after` wording is composed for each conversation, and `promise-mismatch` judges each of its forms.
    const before = handoffWording(spec).filter(([, { spoken }]) => spoken === 'before');
    const generated = paths.filter(
      ({ journey, handoff }) => handoff?.delivered && !Object.hasOwn(spec.journeys, journey),
    );
    const drafts = before.flatMap(([id]) =>
      generated.flatMap((path) =>
        saidOn(path, id)
          .filter((text) => !wording[id]!.includes(text))
          .map((text): Draft => ({
            ...{ journey: path.journey, wording: id, place: inContract({ spec }, `wording.${id}`) },
            // A path with a blanket form is kept beside one with any other, so that `promise-too-wide` sees it.
            subject: blanketIn([text]) ? ['blanket'] : undefined,
            harm: `The customer can hear wording "${id}" in a form that no journey shows, and so nobody approves: ${quote(text)}`,
            fix: 'Add this conversation as a journey, and have the wording approved again.',
          })),
      ),
    );
    return firstOfEach(drafts, (draft) => `${draft.wording} ${draft.subject}`);
  },
};
