import { wordsOf } from './text.js';

/** Whether a text gives a reference, as it is written or spaced for speech. */
export function saysReference(text: string, reference: string): boolean {
  return wordsOf(text).join('').includes(wordsOf(reference).join(''));
}
