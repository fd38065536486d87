import type { Lexicon } from './ideas/idea.js';
import type { Pattern } from './pattern.js';

/** The words around a claim that decide whether the speaker stands behind it. */
export interface Context {
  /** Ends the reach of a denial: "but". */
  contrast: Pattern;
  /** Starts a new clause: "and", "so", "because". */
  joiner: Pattern;
  /** Cancels the rest of the sentence: "I can't promise", "never say". */
  denial: Pattern;
  /** Cancels the rest of its clause: "not", "if", "almost". */
  doubt: Pattern;
  /** What follows is asserted even inside a question: "shall I transfer you so that". */
  purpose: Pattern;
  /** Makes a statement end in a question mark: ", is that okay". */
  tag: Pattern;
  /** Says that the desk has questions left: "may still ask". */
  reservation: Pattern;
}

/** The forms that give a named detail a direction. */
export interface Mentions {
  /** One word of a list of details. */
  listWord: Pattern;
  conjunction: Pattern;
  /** May stand between a verb and a phrase that was given without it. */
  determiner: Pattern;
  /** After a detail, shows that it opens a new clause and is no longer in the list. */
  verb: Pattern;
  /** `object` is the detail with any list before it, and `rest` any list after it. */
  frames(object: Pattern, rest: Pattern): { toAsk: Pattern[]; passed: Pattern[] };
}

export interface Language {
  ideas: Lexicon;
  context: Context;
  /** Something, all or part, goes to the desk. */
  passedOn: Pattern[];
  mentions: Mentions;
}
