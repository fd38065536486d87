/** A sentence as `toWords` splits it. */
export type Words = readonly string[];

/**
 * A matcher over whole words. It moves a set of positions forward at once and has no unbounded repetition, so it never
 * backtracks and a search takes time in proportion to the text. (As regular expressions, the same grammars take over
 * a second to compile.)
 */
export interface Pattern {
  /** Where a match can end, given where it may start. */
  step(words: Words, starts: number[]): number[];
  /** The words and stems that a match can open with, which rule out most positions at once. */
  openers: Set<string>;
  stems: Set<RegExp>;
  canBeEmpty: boolean;
  maxLength: number;
}

const MOST_REMEMBERED = 5000;

export function canStart(pattern: Pattern, word: string | undefined): boolean {
  if (pattern.canBeEmpty) return true;
  if (word === undefined) return false;
  if (pattern.openers.has(word)) return true;
  for (const stem of pattern.stems) if (stem.test(word)) return true;
  return false;
}

function openersOf(parts: Pattern[]): Pick<Pattern, 'openers' | 'stems'> {
  const openers = new Set<string>();
  const stems = new Set<RegExp>();
  for (const part of parts) {
    for (const opener of part.openers) openers.add(opener);
    for (const stem of part.stems) stems.add(stem);
  }
  return { openers, stems };
}

function addNew(positions: number[], more: number[]): void {
  for (const position of more) if (!positions.includes(position)) positions.push(position);
}

export function word(spelling: string | RegExp): Pattern {
  const pattern: Pattern = {
    step: (words, starts) => starts.filter((at) => canStart(pattern, words[at])).map((at) => at + 1),
    openers: new Set(typeof spelling === 'string' ? [spelling] : []),
    stems: new Set(typeof spelling === 'string' ? [] : [spelling]),
    canBeEmpty: false,
    maxLength: 1,
  };
  return pattern;
}

/** Tests a position and consumes nothing. */
export function condition(holds: (words: Words, at: number) => boolean): Pattern {
  return {
    step: (words, starts) => starts.filter((at) => holds(words, at)),
    ...openersOf([]),
    canBeEmpty: true,
    maxLength: 0,
  };
}

export function sequence(parts: Pattern[]): Pattern {
  if (parts.length === 1 && parts[0]) return parts[0];
  const required = parts.findIndex((part) => !part.canBeEmpty);
  return {
    step(words, starts) {
      let positions = starts;
      for (const part of parts) if (positions.length > 0) positions = part.step(words, positions);
      return positions;
    },
    ...openersOf(required < 0 ? parts : parts.slice(0, required + 1)),
    canBeEmpty: required < 0,
    maxLength: parts.reduce((sum, part) => sum + part.maxLength, 0),
  };
}

export function choice(options: Pattern[]): Pattern {
  if (options.length === 1 && options[0]) return options[0];
  const optionsByWord = new Map<string | undefined, Pattern[]>();
  const optionsAt = (word: string | undefined): Pattern[] => {
    if (optionsByWord.size > MOST_REMEMBERED) optionsByWord.clear();
    if (!optionsByWord.has(word))
      optionsByWord.set(
        word,
        options.filter((option) => canStart(option, word)),
      );
    return optionsByWord.get(word)!;
  };
  return {
    step(words, starts) {
      const ends: number[] = [];
      for (const at of starts) for (const option of optionsAt(words[at])) addNew(ends, option.step(words, [at]));
      return ends;
    },
    ...openersOf(options),
    canBeEmpty: options.some((option) => option.canBeEmpty),
    maxLength: Math.max(...options.map((option) => option.maxLength)),
  };
}

export function repeat(part: Pattern, min: number, max: number): Pattern {
  return {
    step(words, starts) {
      const ends = min === 0 ? [...starts] : [];
      let positions = starts;
      for (let count = 1; count <= max && positions.length > 0; count++) {
        positions = part.step(words, positions);
        if (count >= min) addNew(ends, positions);
      }
      return ends;
    },
    openers: part.openers,
    stems: part.stems,
    canBeEmpty: min === 0 || part.canBeEmpty,
    maxLength: part.maxLength * max,
  };
}

export function startsAt(pattern: Pattern, words: Words, at: number): boolean {
  return canStart(pattern, words[at]) && pattern.step(words, [at]).length > 0;
}

export function endsAt(pattern: Pattern, words: Words, at: number): boolean {
  const starts: number[] = [];
  for (let start = Math.max(0, at - pattern.maxLength); start <= at; start++) starts.push(start);
  return pattern.step(words, starts).includes(at);
}

export function has(pattern: Pattern, words: Words): boolean {
  return words.some((_, at) => startsAt(pattern, words, at));
}

/** The longest match at each place, left to right and without overlaps. */
export function findAll(pattern: Pattern, words: Words): { start: number; end: number }[] {
  const matches = [];
  for (let start = 0; start < words.length; start++) {
    if (!startsAt(pattern, words, start)) continue;
    const end = Math.max(...pattern.step(words, [start]));
    matches.push({ start, end });
    start = Math.max(start, end - 1);
  }
  return matches;
}
