// What one clause says, by the ideas in it and whatever their order, so that one reading serves each language.
import { is, isUnknown, type Term } from '../terms.js';

/** What a clause is read beside. */
export interface Setting {
  /** The clauses before it, in its sentence and the one before. */
  earlier: Term[][];
  /** The clause after it, which may be in the next sentence. */
  next: Term[];
  /** Its sentence or a neighbour speaks of a person who takes over. */
  isHandoff: boolean;
  isQuestion: boolean;
}

/** A promise in a clause, and the terms that make it. One that is not `isTotal` covers less than everything, or may. */
export interface Reading {
  terms: Term[];
  isTotal: boolean;
}

export const isGeneral = is('everything', 'anything', 'talk', 'matter');
const isPassedOver = (term: Term): boolean => is('article', 'whole', 'filler')(term) && !isGeneral(term);

/** The first term from `at` on that is no article, adjective or filler. */
export function headAt(clause: Term[], at: number): Term | undefined {
  return clause.slice(at).find((term) => !isPassedOver(term));
}

/** Whether a clause names one detail: a noun that the lexicon lacks, other than where something goes or who gets it. */
export function namesADetail(clause: Term[]): boolean {
  return clause.some((term, at) => {
    if (!isUnknown(term) || is('desk', 'handoff')(clause[at + 1])) return false;
    const before = clause
      .slice(0, at)
      .findLastIndex((other) => !is('article', 'whole')(other) || is('about', 'to')(other));
    // In "the trouble of explaining", it is the explaining that is meant.
    if (is('about', 'to')(clause[at + 1]) && is('tell', 'again')(headAt(clause, at + 2))) return false;
    if (before < at - 1) return !is('to')(clause[before]);
    // With no article it is a verb's object, unless it is a verb itself and has an object of its own.
    const verb = clause.slice(0, at).findLast((other) => !is('filler')(other) || is('has')(other));
    const takesOne =
      is('has', 'knows', 'send', 'note')(verb) || (is('tell')(verb) && clause.slice(0, at).some(is('need')));
    return takesOne && !is('to')(verb) && !is('article', 'everything')(clause[at + 1]);
  });
}

/** Whether what follows an object makes it one detail, as in "everything about the address" or "all the packages". */
export function isNarrowedAfter(clause: Term[], object: Term): boolean {
  const at = clause.indexOf(object);
  const next = clause[at + 1];
  if (isUnknown(next)) return is('everything')(object) && !is('desk', 'has', 'knows', 'send')(clause[at + 2]);
  if (!is('about')(next) || is('to', 'has')(next)) return is('talk', 'matter')(next) && isNarrowedAfter(clause, next!);
  const head = headAt(clause, at + 2);
  if (head && isGeneral(head)) return isNarrowedAfter(clause, head);
  return isUnknown(head) && !is('desk')(clause[clause.indexOf(head!) + 1]);
}
