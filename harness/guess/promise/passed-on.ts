import { promisesIn } from './blanket.js';
import { findClaims } from './claims.js';
import { languages } from './languages/index.js';
import { toSentences } from './sentences.js';

/** Whether the text says that details, all or some, have gone or will go to the desk. */
export function claimsPassedOn(text: string): boolean {
  return (
    toSentences(text).some((sentence) =>
      languages.some(({ passedOn, context }) => findClaims(passedOn, sentence, context).length > 0),
    ) || promisesIn(text).some(({ isNearMiss }) => !isNearMiss)
  );
}
