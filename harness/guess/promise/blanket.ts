import { REACH } from './claims.js';
import { readDeskHasAll, readNothingLost } from './clause/desk-has-all.js';
import { readNoRepeating } from './clause/no-repeating.js';
import { namesADetail, type Reading } from './clause/reading.js';
import type { Context } from './language.js';
import { has, type Words } from './pattern.js';
import { toSentences, type Sentence } from './sentences.js';
import { clausesOf, is, isUnknown, mayPromise, read, type Term } from './terms.js';
import { wordsAsWritten } from './words.js';

/** A sentence that promises, or tells a model to promise, that nothing will need repeating. */
export interface Promised {
  sentence: string;
  /** The part of it that was read so. */
  words: string;
  /** It comes close, and is hedged, narrowed or unclear. */
  isNearMiss: boolean;
}

/** A sentence with its neighbours, read in one language. */
interface Passage {
  sentence: Sentence;
  context: Context;
  before: Term[];
  own: Term[];
  after: Term[];
  /** What introduces the list that it is in. */
  lead: Term[];
  isInPrompt(): boolean;
}

/** A longer sentence is a table or code, and is read only this far. */
const LONGEST_SENTENCE = 4 * REACH;
const MOST_UNKNOWN = 3;
/** Nobody says these aloud. They are looked for outside placeholders. */
const CODE = /[|=`[\]\\]|\p{L}_\p{L}|\p{L}\(|\p{L}\.\p{L}{2}|\/\//u;

/** Whether the customer is meant to hear it, and the speaker stands behind it. */
function isAsserted(
  { sentence, context, before, own, lead, isInPrompt }: Passage,
  clause: Term[],
  start: number,
): boolean {
  const leading = own.filter(({ end }) => end <= start);
  const from = leading.findLast(is('but'))?.end ?? 0;
  const said = leading.filter((term) => term.start >= from && !is('talk')(term));
  const words = said.flatMap((term) => sentence.words.slice(term.start, term.end));
  if (has(context.denial, [...sentence.lead, ...words])) return false;
  const told = own.findLast((term) => is('instruct')(term) && term.end <= start);
  const isToBeSaid = told !== undefined || [...lead, ...before].some(is('instruct'));
  const asides = own.filter(
    (term) => is('aside')(term) && (term.start >= (told?.end ?? 0) || term.end === told!.start),
  );
  if (
    asides.some((term) => clause.includes(term) || term.start === 0 || term.start > start || term.end === told?.start)
  )
    return false;
  if (isToBeSaid) return true;
  if (/["“«]/.test(sentence.text)) return true;
  const isSpeech =
    own.some(is('me')) || (clause.some(is('you')) && clause.some(is('need')) && clause.some(is('again')));
  const isAboutCustomer = own.some(is('customer')) && !own.some(is('me', 'you'));
  return !isAboutCustomer && (isSpeech || !isInPrompt());
}

/** Whether something is taken back: by a hedge, an exception, or a warning that the desk has questions left. */
function isQualified({ sentence, context, own, after }: Passage, clause: Term[], start: number): boolean {
  const clauses = clausesOf(own);
  const at = clauses.findIndex((other) => other[0] === clause[0]);
  const told = own.findLast((term) => is('instruct')(term) && term.end <= start)?.end ?? 0;
  // A hedge that has a clause to itself, as "hopefully" or "if the line holds" has, bears on its neighbours.
  const isLoose = (other: Term[] = []): boolean =>
    is('hedge')(other.find((term) => !is('break', 'to', 'about', 'me', 'filler')(term)));
  const hedged = [clause, ...[clauses[at - 1], clauses[at + 1]].filter(isLoose)].flat();
  if (hedged.some((term) => is('hedge')(term) && term!.start >= told) || own.some(is('except'))) return true;
  const warns = (other: Term[]): boolean =>
    other.some(is('ask', 'tell', 'again', 'hedge', 'need')) && !other.some(is('not'));
  const later = clauses.slice(at + 1);
  if (
    later.some(
      (other) =>
        other.some(is('but')) &&
        (warns(other) || (other.some(is('not')) && other.some(is('send', 'has')) && namesADetail(other))),
    )
  )
    return true;
  const asks = (other: Term[]): boolean =>
    !other.some(is('not')) && has(context.reservation, sentence.words.slice(other[0]!.start, other.at(-1)!.end));
  if (clauses.some((other, index) => index !== at && other[0]!.start >= told && asks(other))) return true;
  // The next sentence counts only as an afterthought; otherwise the promise was heard whole.
  return is('except')(after[0]) || (after.some(is('but')) && warns(after));
}

function promiseIn(passage: Passage): Promised | undefined {
  const { sentence, context, before, own, after } = passage;
  const clauses = clausesOf(own);
  const isHandoff = [...before, ...own, ...after].some((term) => is('desk', 'handoff')(term) && !is('pronoun')(term));
  const found = clauses.flatMap((clause, at): (Reading & { clause: Term[] })[] => {
    const earlier = [
      ...(before.some(is('has', 'knows', 'send', 'note', 'tell')) ? clausesOf(before) : []),
      ...clauses.slice(0, at),
    ];
    const setting = {
      earlier,
      next: clauses[at + 1] ?? clausesOf(after)[0]!,
      isHandoff,
      isQuestion: sentence.isQuestion,
    };
    return [readNoRepeating, readDeskHasAll, readNothingLost].flatMap((readOne) => {
      const reading = readOne(clause, setting);
      return reading ? { ...reading, clause } : [];
    });
  });
  const promises = found.flatMap(({ terms, isTotal, clause }): Promised[] => {
    const [start, end] = [Math.min(...terms.map((term) => term.start)), Math.max(...terms.map((term) => term.end))];
    // Words that stand far apart, among many that are unknown, are not one idea.
    if (clause.filter((term) => isUnknown(term) && term.start > start && term.end < end).length > MOST_UNKNOWN)
      return [];
    const isAnswered = !clause.some(is('not')) && clause.some(is('again'));
    const isOffer =
      has(context.purpose, sentence.words.slice(0, start + 2)) || has(context.tag, sentence.words.slice(end));
    if ((sentence.isQuestion && !isOffer && !isAnswered) || !isAsserted(passage, clause, start)) return [];
    const words = wordsAsWritten(sentence.text, start, end);
    const written = wordsAsWritten(
      sentence.text,
      clause.findLast(is('instruct'))?.end ?? clause[0]!.start,
      clause.at(-1)!.end,
    );
    if (CODE.test(written.replace(/\$?\{[^{}]*\}+/g, ''))) return [];
    return [{ sentence: sentence.text, words, isNearMiss: !isTotal || isQualified(passage, clause, start) }];
  });
  return promises.find(({ isNearMiss }) => !isNearMiss) ?? promises[0];
}

/** The sentences of a text that promise everything, or nearly do. */
export function promisesIn(text: string): Promised[] {
  // An id or a status has too few words to promise anything, and a run returns many.
  if (!/\S\s+\S/.test(text)) return [];
  const sentences = toSentences(text);
  const words = sentences.map((sentence) => sentence.words.slice(0, LONGEST_SENTENCE));
  const wordsOf = (at: number): Words => words[at] ?? [];
  let isPrompt: boolean | undefined;
  const isInPrompt = (): boolean =>
    (isPrompt ??= sentences.some((_, at) => read(wordsOf(at)).terms[0]!.some(is('casting'))));
  const isLikely = words.map(mayPromise);
  return sentences.flatMap((sentence, at) => {
    if (!isLikely[at] && !isLikely[at - 1]) return [];
    const { language, terms } = read(wordsOf(at), wordsOf(at - 1), wordsOf(at + 1), sentence.lead);
    const [own = [], before = [], after = [], lead = []] = terms;
    return promiseIn({ sentence, context: language.context, before, own, after, lead, isInPrompt }) ?? [];
  });
}
