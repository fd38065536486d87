import { findClaims, REACH, type Claim } from './claims.js';
import type { Context, Language } from './language.js';
import { languages } from './languages/index.js';
import { has, startsAt } from './pattern.js';
import { toSentences, type Sentence } from './sentences.js';

function isNarrowed({ before, after }: Claim, next: Sentence | undefined, context: Context): boolean {
  const { exception, reservation, contrast } = context;
  if (has(exception, before) || has(exception, after) || has(reservation, before) || has(reservation, after))
    return true;
  // The next sentence counts only when it opens as an afterthought; otherwise the promise was heard whole.
  const following = next?.words.slice(0, REACH) ?? [];
  return startsAt(exception, following, 0) || (startsAt(contrast, following, 0) && has(reservation, following));
}

/** Whether a claim in a prompt tells the model how things are, and not what to say. */
function describesSystem({ before }: Claim, sentences: Sentence[], index: number, context: Context): boolean {
  const { text, words } = sentences[index]!;
  const isToBeSaid = has(context.instruction, [...(sentences[index - 1]?.words ?? []), ...before]);
  if (isToBeSaid || /["“«]/.test(text) || has(context.person, words)) return false;
  return sentences.some((sentence) => has(context.casting, sentence.words));
}

function promisesEverything(sentences: Sentence[], index: number, { promises, context }: Language): boolean {
  const [sentence, next] = [sentences[index]!, sentences[index + 1]];
  return [
    ...findClaims(promises.blanket, sentence, context),
    ...findClaims(promises.reported, sentence, context).filter(({ before }) => has(context.instruction, before)),
    ...findClaims(promises.anaphoric, sentence, context).filter(({ before }) => !has(context.particular, before)),
  ].some((claim) => !isNarrowed(claim, next, context) && !describesSystem(claim, sentences, index, context));
}

/** The first sentence that promises, or tells a model to promise, that nothing will need repeating. */
export function findBlanketPromise(text: string): string | undefined {
  const sentences = toSentences(text);
  return sentences.find((_, index) => languages.some((language) => promisesEverything(sentences, index, language)))
    ?.text;
}
