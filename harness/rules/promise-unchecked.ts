import { mayPromise } from '../guess/promise/hint.js';
import { findBlanketPromise, isBlanketPromise } from '../guess/promise/index.js';
import { firstOfEach } from '../json/lists.js';
import { plainText } from '../match/shows.js';
import type { SourceEvidence } from '../model/evidence.js';
import type { ScannedText } from '../model/scan.js';
import { toolPlace } from './shared/places.js';
import type { Draft, Rule } from './shared/rule.js';

function promiseIn(text: string): string | undefined {
  const isLikely = text.split(/\n\s*\n/).some((part) => mayPromise(part) && isBlanketPromise(part));
  // The whole text decides, since a heading such as "Never say:" changes what follows it.
  return isLikely ? findBlanketPromise(text) : undefined;
}

/** A promise, and where it is made. */
type Made = Pick<Draft, 'place' | 'journey'> & { promise: string };

function inText({ text, file, line }: ScannedText): Made[] {
  const promise = promiseIn(text);
  if (promise === undefined) return [];
  const before = text.split('\n').findIndex((row) => row.includes(promise.slice(0, 20)));
  return [{ promise, place: { file, line: line + Math.max(before, 0) } }];
}

function inRuns(evidence: SourceEvidence): Made[] {
  return (evidence.paths ?? []).flatMap(({ journey, promises = [] }) =>
    promises.map(({ text, at, tool }) => ({ promise: text, journey, place: at ?? toolPlace(evidence, tool) })),
  );
}

/** Whether two texts have the same sentence. A `{placeholder}` in either stands for any words. */
function hasSentence(text: string, sentence: string): boolean {
  const isIn = (whole: string, part: string): boolean =>
    part.split(/\{[^{}]*\}/).every((piece) => plainText(whole).includes(plainText(piece)));
  const promise = findBlanketPromise(text);
  return isIn(text, sentence) || (promise !== undefined && isIn(sentence, promise));
}

export const promiseUnchecked: Rule<'promise-unchecked'> = {
  id: 'promise-unchecked',
  severity: 'warning',
  description: 'The customer may be promised more than the desk gets.',
  needs: 'scan',
  check(evidence) {
    const { scan, wording = {}, variants = {} } = evidence;
    const covered = [
      ...Object.values(wording).flat(),
      ...Object.values(variants)
        .flat()
        .map(({ line }) => line),
    ];
    const written = firstOfEach(scan.texts ?? [], ({ text }) => text).flatMap(inText);
    const said = inRuns(evidence).filter(
      ({ promise }) => !written.some((other) => hasSentence(other.promise, promise)),
    );
    return [...written, ...firstOfEach(said, ({ promise }) => promise)]
      .filter(({ promise }) => !covered.some((text) => hasSentence(text, promise)))
      .map(({ promise, ...where }) => ({
        ...where,
        subject: [promise],
        harm: 'This promises that the person who takes over will have everything, and nothing checks that they do.',
        details: [['says', `"${promise}"`]],
        fix: `Name what is passed on, or put the wording in ${evidence.spec ? 'the' : 'a'} contract, which proves it.`,
      }));
  },
};
