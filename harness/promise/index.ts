import { findBlanketPromise as findAfresh } from './blanket.js';
import { mentionOf as mentionAfresh } from './mention.js';
import { claimsPassedOn as claimsAfresh } from './passed-on.js';

export type { Mention } from './mention.js';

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

export const findBlanketPromise = remembering(findAfresh);
export const mentionOf = remembering(mentionAfresh);
export const claimsPassedOn = remembering(claimsAfresh);

export function isBlanketPromise(text: string): boolean {
  return findBlanketPromise(text) !== undefined;
}
