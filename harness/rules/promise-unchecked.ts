import { mayPromise } from '../guess/promise/hint.js';
import { findBlanketPromise, isBlanketPromise } from '../guess/promise/index.js';
import type { ScannedText } from '../model/scan.js';
import { firstOfEach } from './shared/questions.js';
import type { Draft, Rule } from './shared/rule.js';
import { withoutContract } from './shared/source.js';

function promiseIn(text: string): string | undefined {
  const isLikely = text.split(/\n\s*\n/).some((part) => mayPromise(part) && isBlanketPromise(part));
  // The whole text decides, since a heading such as "Never say:" changes what follows it.
  return isLikely ? findBlanketPromise(text) : undefined;
}

function draftOf({ text, file, line }: ScannedText, promise: string): Draft {
  const before = text.split('\n').findIndex((row) => row.includes(promise.slice(0, 20)));
  return {
    place: { file, line: line + Math.max(before, 0) },
    subject: [promise],
    harm: 'This promises that the person who takes over will have everything, and nothing checks that they do.',
    details: [['says', `"${promise}"`]],
    fix: 'Name what is passed on, or put the wording in a contract, which proves it.',
  };
}

export const promiseUnchecked: Rule<'promise-unchecked'> = {
  id: 'promise-unchecked',
  severity: 'warning',
  description: 'The customer may be promised more than the desk gets.',
  needs: 'scan',
  check: withoutContract(({ texts = [] }) =>
    firstOfEach(texts, ({ text }) => text).flatMap((candidate) => {
      const promise = promiseIn(candidate.text);
      return promise ? draftOf(candidate, promise) : [];
    }),
  ),
};
