export interface Span {
  start: number;
  end: number;
}

/** A run of digits, a run of letters, or one character of a script that is written without spaces. */
export interface Token extends Span {
  /** Its folded form. */
  word: string;
  /** Where it starts in the text's `joined`. */
  offset: number;
}

const UNSPACED = String.raw`[\u0e00-\u0eff\u3040-\u9fff\uff66-\uff9f]`;
const TOKEN = new RegExp(
  String.raw`\p{Nd}+|\p{N}|\p{sc=Latin}[\p{sc=Latin}\p{M}]*|(?=${UNSPACED})\p{L}\p{M}*|(?:(?!${UNSPACED}|\p{sc=Latin})\p{L}\p{M}*)+`,
  'gu',
);
const MOST_CACHED_CHARS = 1_000_000;

/** A text without case or accents, and with the plain form of each character, such as `4` for a full-width one. */
export function folded(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase();
  const plain = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  // By way of upper case, where ß is SS and both sigmas are one letter.
  return plain.toUpperCase().toLowerCase().replaceAll('ς', 'σ');
}

export const spansOf = (text: string, pattern: RegExp): Span[] =>
  Array.from(text.matchAll(pattern), ({ 0: found, index: start }) => ({ start, end: start + found.length }));

export function tokenise(text: string): Token[] {
  const tokens: Token[] = [];
  for (let found, offset = 0; (found = TOKEN.exec(text)); offset += tokens.at(-1)!.word.length)
    tokens.push({ word: folded(found[0]), start: found.index, end: TOKEN.lastIndex, offset });
  return tokens;
}

/** A text that keeps what is derived from it, since a transcript is searched once for each fact. */
export class Text {
  private cachedTokens?: Token[];
  private cachedJoined?: string;
  private derived?: Map<unknown, unknown>;

  constructor(readonly raw: string) {}

  get tokens(): Token[] {
    return (this.cachedTokens ??= tokenise(this.raw));
  }

  /** Its letters and digits, folded. */
  get joined(): string {
    return (this.cachedJoined ??= this.tokens.map(({ word }) => word).join(''));
  }

  cached<T>(derive: (text: Text) => T): T {
    this.derived ??= new Map();
    return (this.derived.get(derive) ?? this.derived.set(derive, derive(this)).get(derive)) as T;
  }
}

const cache = new Map<string, Text>();
let cachedChars = 0;

export function textOf(raw: string): Text {
  let text = cache.get(raw);
  if (text) return text;
  // A very long text costs the most to split again, so one alone must not empty the cache.
  const weight = Math.min(raw.length, MOST_CACHED_CHARS / 4);
  if (cachedChars + weight > MOST_CACHED_CHARS) {
    cache.clear();
    cachedChars = 0;
  }
  cachedChars += weight;
  cache.set(raw, (text = new Text(raw)));
  return text;
}
