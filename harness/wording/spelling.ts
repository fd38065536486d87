import { PLACEHOLDER } from '../notation/template.js';

/** Every quote is tried as an opening one, since a template may hold other strings. */
const QUOTED = /(['"`])(?=((?:(?!\1)[^\\\n]|\\.){1,120})\1)/g;
const INTERPOLATION = /\$?\{[^{}]*\}|%s/g;
/** The end of one string and the start of the next, where a long line is written in parts. */
const JOIN = /['"`]\s*\+\s*['"`]|"\s*\n\s*f?"/g;

/** The words of a string, less the values that are put before or after them. */
function coreOf(text: string): string {
  return text
    .replace(INTERPOLATION, '{}')
    .replace(/^(\{\}|[\s:#])+|(\{\}|[\s:#])+$/g, '')
    .toLowerCase();
}

/** Says which words the agent's source spells. It searches the text, so it serves any language. */
export class Spelling {
  private readonly text: string;
  private readonly found = new Map<string, boolean>();
  private strings: Set<string> | undefined;

  constructor(private readonly sources: string[]) {
    this.text = sources
      .join('\n')
      .normalize()
      .replace(JOIN, '')
      .replace(/\\[nt]/g, ' ')
      .replace(/\\(?=['"`])/g, '')
      .replace(/\s+/g, ' ');
  }

  /** Whether the source has these words, just so. */
  has(words: string): boolean {
    if (!this.found.has(words)) this.found.set(words, this.search(words.replace(/\s+/g, ' ')));
    return this.found.get(words)!;
  }

  /** Whether the source has a string that is these words and no more, apart from the values that it quotes. */
  isString(words: string): boolean {
    this.strings ??= new Set(
      this.sources.flatMap((source) => Array.from(source.matchAll(QUOTED), ([, , text]) => coreOf(text!))),
    );
    return this.strings.has(coreOf(words));
  }

  /** Whether the source sets something to this number, or passes it alone to a function. */
  hasConstant(digits: string): boolean {
    return /^\d+$/.test(digits) && new RegExp(`(?<![=!<>])[=:(] ?${digits}(?![\\w.])`).test(this.text);
  }

  /** Whether the source has all the words around a template's placeholders. */
  hasTemplate(template: string): boolean {
    return template.split(PLACEHOLDER).every((part) => this.has(part.replace(/^[^\p{L}]+|[^\p{L}]+$/gu, '')));
  }

  private search(words: string): boolean {
    const isInWord = (at: number): boolean => /^[\p{L}\p{N}]{2}$/u.test(this.text.slice(Math.max(at - 1, 0), at + 1));
    if (words === '') return true;
    for (let at = this.text.indexOf(words); at >= 0; at = this.text.indexOf(words, at + 1))
      if (!isInWord(at) && !isInWord(at + words.length)) return true;
    return false;
  }
}
