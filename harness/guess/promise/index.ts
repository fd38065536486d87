import { promisesIn as promisesAfresh } from './blanket.js';
import { mentionOf as mentionAfresh } from './mention.js';
import { claimsPassedOn as claimsAfresh } from './passed-on.js';
import { toSentences } from './sentences.js';

export type { Mention } from './mention.js';
export { warnedOf } from './warned.js';

const MOST_REMEMBERED = 10_000;

/** Exploration asks about the same few lines on every path. */
function remembering<Texts extends string[], Answer>(ask: (...texts: Texts) => Answer): (...texts: Texts) => Answer {
  const answers = new Map<string, Answer>();
  return (...texts) => {
    const key = texts.slice(0, ask.length).join('\0');
    if (answers.size > MOST_REMEMBERED) answers.clear();
    if (!answers.has(key)) answers.set(key, ask(...texts));
    return answers.get(key) as Answer;
  };
}

export const promisesIn = remembering(promisesAfresh);
export const mentionOf = remembering(mentionAfresh);
export const claimsPassedOn = remembering(claimsAfresh);

/** The first sentence that promises, or tells a model to promise, that nothing will need repeating. */
export function findBlanketPromise(text: string): string | undefined {
  return promisesIn(text).find(({ isNearMiss }) => !isNearMiss)?.sentence;
}

export function isBlanketPromise(text: string): boolean {
  return findBlanketPromise(text) !== undefined;
}

/**
 * How a line disagrees with one question, which `phrases` name. It says that an answered one will be asked; or, of an
 * open one, it promises everything, leaves it unnamed, or says that the desk has the answer.
 */
export function disagreementIn(
  text: string,
  phrases: readonly string[],
  isAnswered: boolean,
): 'asks-answered' | 'blanket' | 'unnamed' | 'claims-open' | undefined {
  const mentions = phrases.map((phrase) => mentionOf(text, phrase)).filter((mention) => mention !== 'absent');
  const saysToAsk = mentions.length > 0 && mentions.every((mention) => mention === 'to-ask');
  if (isAnswered) return saysToAsk ? 'asks-answered' : undefined;
  // However wide the rest of the line is, the customer has been warned of this one.
  if (saysToAsk) return undefined;
  if (isBlanketPromise(text)) return 'blanket';
  if (mentions.length === 0) return 'unnamed';
  return mentions.every((mention) => mention === 'passed') ? 'claims-open' : undefined;
}

/** The first sentence that has one of the phrases, or else the whole text. */
export function sentenceNaming(text: string, phrases: readonly string[]): string {
  const names = (sentence: string): boolean => phrases.some((phrase) => mentionOf(sentence, phrase) !== 'absent');
  return toSentences(text).find((sentence) => names(sentence.text))?.text ?? text;
}
