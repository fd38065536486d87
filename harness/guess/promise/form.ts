import { choice, condition, endsAt, repeat, sequence, startsAt, word, type Pattern, type Words } from './pattern.js';
import { fold } from './words.js';

type Token = string | Pattern;

const SYNTAX = /\(\?<?[=!]|\{\d+,\d+\}|~\d+|[\p{L}*]+|\S/gu;
const isEdge = (token: string | undefined): boolean => token === undefined || ',;:'.includes(token);
const anyWord = word(/^[^,;:]/);

const GROUPS: Record<string, (inner: Pattern) => Pattern> = {
  '(': (inner) => inner,
  '(?=': (inner) => condition((words, at) => startsAt(inner, words, at)),
  '(?!': (inner) => condition((words, at) => !startsAt(inner, words, at)),
  '(?<=': (inner) => condition((words, at) => endsAt(inner, words, at)),
  '(?<!': (inner) => condition((words, at) => !endsAt(inner, words, at)),
};

const atoms = new Map<string, Pattern>([
  ['.', anyWord],
  ['^', condition((words, at) => isEdge(words[at - 1]))],
  ['$', condition((words, at) => isEdge(words[at]))],
]);

function toAtom(token: string): Pattern {
  if (token.startsWith('~')) return repeat(anyWord, 0, Number(token.slice(1)));
  const spelling = /^[a-z*]+$/.test(token) ? token : fold(token);
  return word(spelling.includes('*') ? new RegExp(`^${spelling.replaceAll('*', '.{0,20}')}$`) : spelling);
}

/** Reads up to the bracket that closes the current group. `tokens` is reversed, so that `pop` takes the next. */
function parse(tokens: Token[]): Pattern {
  const options: Pattern[] = [];
  let parts: Pattern[] = [];
  for (let token = tokens.pop(); token !== undefined && token !== ')'; token = tokens.pop()) {
    if (typeof token !== 'string') {
      parts.push(token);
    } else if (token === '|') {
      options.push(sequence(parts));
      parts = [];
    } else if (token === '?' || token.startsWith('{')) {
      const [min = 0, max = 1] = token.match(/\d+/g)?.map(Number) ?? [];
      parts.push(repeat(sequence(parts.splice(-1)), min, max));
    } else {
      if (token[0] !== '(' && !atoms.has(token)) atoms.set(token, toAtom(token));
      parts.push(atoms.get(token) ?? GROUPS[token]!(parse(tokens)));
    }
  }
  return choice([...options, sequence(parts)]);
}

/** Parsing all the grammars takes a tenth of a short check, and most checks need few of them or none. */
class Form implements Pattern {
  private parsed: Pattern | undefined;

  constructor(
    private readonly source: readonly string[],
    private readonly inner: Pattern[],
  ) {}

  get pattern(): Pattern {
    return (this.parsed ??= parse(this.tokens().reverse()));
  }

  get openers(): Set<string> {
    return this.pattern.openers;
  }

  get stems(): Set<RegExp> {
    return this.pattern.stems;
  }

  get canBeEmpty(): boolean {
    return this.pattern.canBeEmpty;
  }

  get maxLength(): number {
    return this.pattern.maxLength;
  }

  step(words: Words, starts: number[]): number[] {
    return this.pattern.step(words, starts);
  }

  private tokens(): Token[] {
    const { source, inner } = this;
    const whole = source.join('');
    if (whole.split('(').length !== whole.split(')').length)
      throw new SyntaxError(`Unbalanced brackets in the form "${source.join('…')}"`);
    return source.flatMap((text, index): Token[] => [
      ...(text.match(SYNTAX) ?? []),
      ...inner.slice(index, index + 1).map((part) => (part instanceof Form ? part.pattern : part)),
    ]);
  }
}

/**
 * Writes a pattern like a regular expression whose atoms are whole words, with their natural accents and case:
 *
 * - `( | )`, `?`, `{0,3}` and lookarounds are as usual, and an interpolated pattern is a group
 * - `*` inside a word stands for any letters: `repet*`
 * - `.` is any one word, and `~3` is up to three; neither crosses punctuation
 * - `^` and `$` are punctuation or the edge of the sentence
 * - `#` is a placeholder, and `@` the phrase that is being looked for
 */
export function form(source: TemplateStringsArray, ...inner: Pattern[]): Pattern {
  return new Form(source, inner);
}
