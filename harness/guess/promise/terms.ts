import { memoize } from '../../json/memoize.js';
import type { Idea, Lexicon } from './ideas/idea.js';
import type { Language } from './language.js';
import { languages } from './languages/index.js';
import { canStart, choice, sequence, type Pattern, type Words } from './pattern.js';

/** A word or phrase of a sentence, from `start` up to `end`. One with no ideas is unknown, as a name or a product is. */
export interface Term {
  ideas: Idea[];
  start: number;
  end: number;
}

interface Entry {
  ideas: Idea[];
  pattern: Pattern;
}

const MOST_REMEMBERED = 50_000;
const entriesByWord = new Map<Lexicon, Map<string, Entry[]>>();

const entriesOf = memoize((lexicon: Lexicon): Entry[] =>
  Object.entries(lexicon).map(([ideas, pattern]) => ({ ideas: ideas.split(' ') as Idea[], pattern: pattern! })),
);

/** The entries that may start at a word. */
function entriesAt(lexicon: Lexicon, word: string): Entry[] {
  const known = entriesByWord.get(lexicon) ?? entriesByWord.set(lexicon, new Map()).get(lexicon)!;
  if (known.size > MOST_REMEMBERED) known.clear();
  if (!known.has(word))
    known.set(
      word,
      entriesOf(lexicon).filter(({ pattern }) => canStart(pattern, word)),
    );
  return known.get(word)!;
}

function termsOf(words: Words, lexicon: Lexicon): Term[] {
  const terms: Term[] = [];
  for (let start = 0; start < words.length; start = terms.at(-1)!.end) {
    const matches = entriesAt(lexicon, words[start]!)
      .map(({ ideas, pattern }) => ({ ideas, end: Math.max(start, ...pattern.step(words, [start])) }))
      .filter(({ end }) => end > start);
    const end = Math.max(start + 1, ...matches.map((match) => match.end));
    const ideas = matches.flatMap((match) => (match.end === end ? match.ideas : []));
    // "Tell the caller that" is no part of what is to be told.
    terms.push({ start, end, ideas: ideas.includes('instruct') ? ['instruct', 'break'] : ideas });
  }
  return terms;
}

/** Each promise has one of these ideas in it or in the sentence before, and few other sentences do. */
const KEY_IDEAS = /\b(again|everything|anything|whole|talk|briefed|resume|lost)\b/;
let keyPhrases: Pattern | undefined;

/** A quick test that rules out most sentences, in any of the languages. */
export function mayPromise(words: Words): boolean {
  const keysOf = ({ ideas }: Language): Pattern[] => [
    ...Object.entries(ideas).flatMap(([names, one]) => (KEY_IDEAS.test(names) ? one! : [])),
    // "They have your details" is a near miss.
    sequence([ideas['article our']!, ideas.matter!]),
  ];
  const pattern = (keyPhrases ??= choice(languages.flatMap(keysOf)));
  return words.some((_, at) => pattern.step(words, [at]).some((end) => end > at));
}

const termsByLexicon = new WeakMap<Words, Map<Lexicon, Term[]>>();

/** A sentence is read beside each of its neighbours too. */
function rememberedTerms(words: Words, lexicon: Lexicon): Term[] {
  const known = termsByLexicon.get(words) ?? termsByLexicon.set(words, new Map()).get(words)!;
  return known.get(lexicon) ?? known.set(lexicon, termsOf(words, lexicon)).get(lexicon)!;
}

/** Those whose small words fit best. Only they need be parsed, which takes longer than reading most texts. */
function likelyLanguages(words: Words): Language[] {
  const scores = languages.map(({ ideas }) => {
    const small = [ideas.article!, ideas['article our']!, ideas.to!, ideas.about!, ideas.filler!];
    return words.filter((word) => small.some((pattern) => canStart(pattern, word))).length;
  });
  const best = Math.max(...scores);
  return languages.filter((_, at) => scores[at]! >= Math.min(best - 1, best * 0.7));
}

/** The terms of a sentence and of those around it, in the language that knows most of its words, and then most of theirs. */
export function read(own: Words, ...around: Words[]): { language: Language; terms: Term[][] } {
  const knownIn = (terms: Term[]): number =>
    terms.reduce((sum, { ideas, start, end }) => sum + (ideas.length > 0 ? end - start : 0), 0);
  const readings = likelyLanguages(own).map((language) => {
    const terms = [own, ...around].map((words) => rememberedTerms(words, language.ideas));
    return { language, terms, own: knownIn(terms[0]!), all: knownIn(terms.flat()) };
  });
  return readings.sort((a, b) => b.own - a.own || b.all - a.all)[0]!;
}

/** A test for a term with any of these ideas. */
export function is(...ideas: Idea[]): (term: Term | undefined) => boolean {
  return (term) => term !== undefined && ideas.some((idea) => term.ideas.includes(idea));
}

export const isUnknown = (term: Term | undefined): boolean => term?.ideas.length === 0;

/** Each clause starts with the term that opens it. One that is only another object, as after "and", is joined to the last. */
export function clausesOf(terms: Term[]): Term[][] {
  const clauses: Term[][] = [[]];
  for (const term of terms) {
    if (is('break')(term) && !clauses.at(-1)!.every(is('break'))) clauses.push([]);
    clauses.at(-1)!.push(term);
  }
  const isObject = (clause: Term[]): boolean =>
    clause.some(is('everything', 'talk', 'whole')) &&
    !clause.some(is('filler', 'not', 'but', 'tell', 'has', 'knows', 'send', 'note', 'briefed'));
  return clauses.reduce<Term[][]>((joined, clause) => {
    const last = joined.at(-1);
    return last?.some(is('send', 'has', 'knows')) && isObject(clause)
      ? joined.with(-1, [...last, ...clause])
      : [...joined, clause];
  }, []);
}
