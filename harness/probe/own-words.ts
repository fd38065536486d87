import { mentionsCredential } from '../guess/credential.js';
import { isFiller } from '../guess/keys.js';
import { withSecretReplaced } from '../match/redact.js';
import { plainText } from '../match/shows.js';
import type { Scalar } from '../model/json.js';
import { coveredBy } from '../notation/fact-name.js';
import { wordsOf } from '../text/words.js';
import type { Subject } from './alter.js';
import type { Replayer } from './replayer.js';

/** A number of this length is not in a sentence by chance. */
const LONG_CODE = 6;
/** "It is 4826" says nothing else. "Flat 4826, Quarry Lane" does. */
const ONLY_GIVES = /^((it|s|is|its|that|the|my|sure|yes|ok|okay|um|so|es|ist|est|c|é|sí|ja|oui|sim) ?)+$/;

/** Whether a sentence that has a secret's value is about the secret, and not about a flat or a year that equals it. */
export function speaksOf(text: string, { fact, version: { value } }: Subject): boolean {
  const rest = withSecretReplaced(text, value, ' ');
  if (rest === text || !/\s/.test(text.trim())) return false;
  const words = wordsOf(rest);
  const name = wordsOf(fact.path.at(-1)!).filter((word) => !isFiller(word));
  return (
    (plainText(value).length >= LONG_CODE && /\d/.test(String(value))) ||
    words.length === 0 ||
    ONLY_GIVES.test(words.join(' ')) ||
    (name.length > 0 && name.every((word) => words.includes(word))) ||
    mentionsCredential(rest)
  );
}

/** The arguments and `set` values that repeat the words in which the customer gave a secret. They are that secret too. */
export function ownWordsOf({ subjects, request, context }: Replayer, secret: Subject): Subject[] {
  const { value, steps } = secret.version;
  const turn = request.steps.slice(0, Math.max(0, steps[0]!)).findLast((step) => 'customer' in step);
  const gaveIt = (text: Scalar): boolean =>
    turn !== undefined && text === turn.customer && withSecretReplaced(text, value, '') !== text;
  return subjects.filter(
    ({ fact, version }) =>
      version.origin.kind !== 'tool' &&
      typeof version.value === 'string' &&
      !coveredBy(context.spec.secrets, fact.name) &&
      (gaveIt(version.value) || speaksOf(version.value, secret)),
  );
}
