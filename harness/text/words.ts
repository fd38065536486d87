/** The words of a text or an identifier, in lower case. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The same words with a space between each two, for a pattern to read. */
export function phraseOf(text: string): string {
  return wordsOf(text).join(' ');
}

/** Whether two names differ only in case and punctuation, as `Seat Agent` and `seatAgent` do. */
export function isSameName(a: string, b: string): boolean {
  return wordsOf(a).join('') === wordsOf(b).join('');
}

/** Whether a string has four words in a row, or two and a full stop, and so may be said to someone. */
export function hasASentence(text: string): boolean {
  return /(?:\p{L}[\p{L}'’]{0,30},? ){3}\p{L}|[\p{L}}] (\p{L}{1,30}|\{value\})[.!?]\s*$/u.test(text);
}
