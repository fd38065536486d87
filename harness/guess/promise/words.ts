import { folded } from '../../match/text.js';

// Every repetition in this file is bounded or cannot fail, which keeps long prompts linear.
const PLACEHOLDER = /\$?\{\{?[^{}"\n]{1,60}\}\}?|%(?:\(\w{1,40}\))?s\b/g;
/** Arabic vowel marks, and invisible characters such as the soft hyphen. */
const OPTIONAL_MARK = /[\u064b-\u0652]|\p{Default_Ignorable_Code_Point}/gu;
const UNSPACED_SCRIPT = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]/g;
const TOKEN = /[\p{L}\p{M}\p{N}]+|[,;:#]/gu;

const LONGEST_QUOTED = 600;

const CONTRACTIONS: [RegExp, string][] = [
  [/\b(?:won'?t|shan'?t)\b/g, 'will not'],
  [/\b(?:can'?t|cannot)\b/g, 'can not'],
  [/\b(do|does|did|is|are|was|were|has|have|had|would|should|could|need|must|might)n'?t\b/g, '$1 not'],
  [/\b(you|they|it|there)ll\b|'ll\b/g, '$1 will'],
  [/\b(i|you|we|they)ve\b|'ve\b/g, '$1 have'],
  [/\b(you|they)'?re\b|\b(we)'re\b/g, '$1$2 are'],
  [/\bi'm\b/g, 'i am'],
  [/\b(there|that|she|everything)s\b/g, '$1 s'],
];

/** Lower case, with no accents and English contractions spelt out. */
export function fold(text: string): string {
  const plain = folded(text.replace(/[’‘ʼ´`]/g, "'"))
    .replace(OPTIONAL_MARK, '')
    .replaceAll('œ', 'oe');
  return CONTRACTIONS.reduce((result, [short, long]) => result.replace(short, long), plain);
}

/**
 * The form that patterns read: folded words. `,`, `;` and `:` are words of their own,
 * a dash or bracket is a comma, and a placeholder is `#`.
 */
export function toWords(text: string): string[] {
  const marked = fold(text.replaceAll('#', ' ').replace(PLACEHOLDER, ' # '))
    .replace(/[—–()、]|\s-{1,2}\s|\.{3}/g, ',')
    .replace(UNSPACED_SCRIPT, ' $& ');
  return marked.match(TOKEN) ?? [];
}

/** The part of a text that holds its words from `start` up to `end`, as `toWords` counts them. */
export function wordsAsWritten(text: string, start: number, end: number): string {
  const chunks = [...text.slice(0, LONGEST_QUOTED).matchAll(/\S+/g)].map(({ 0: chunk, index }) => ({
    index,
    end: index + chunk.length,
    count: toWords(text.slice(0, index + chunk.length)).length,
  }));
  const [first, last] = [chunks.find(({ count }) => count > start), chunks.find(({ count }) => count >= end)];
  return text.slice(first?.index, last?.end).replace(/^["“«(]+|[.,;:!?"”»)]+$/g, '');
}
