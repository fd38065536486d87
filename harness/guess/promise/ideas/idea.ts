import type { Pattern } from '../pattern.js';

/** What a word or a phrase may stand for. One phrase may stand for several, as "recap" does for `tell` and `again`. */
export type Idea =
  // Saying something again
  | 'tell'
  | 'ask'
  | 'again'
  /** Beginning again, which a download can do too. */
  | 'restart'
  /** Any negation, and any word for being spared. */
  | 'not'
  /** Having to, or being needed. */
  | 'need'
  // How much
  /** An object that leaves nothing out: "everything". */
  | 'everything'
  /** The same under a negation: "anything", "yourself". */
  | 'anything'
  /** It makes its noun or verb total: "entire", "in full". */
  | 'whole'
  /** The conversation, or what was said in it. */
  | 'talk'
  /** It may mean the live call, which can be transferred without a word of what was said. */
  | 'live'
  /** It makes the conversation this one: "our chat". */
  | 'our'
  /** A noun that is not one detail: "information", "problem". */
  | 'matter'
  /** It stands for something that was named before. */
  | 'it'
  // Holding it
  | 'has'
  /** Only a person does so. */
  | 'knows'
  | 'send'
  /** Writing down, which says nothing of who reads it. */
  | 'note'
  | 'briefed'
  /** Going on from where the conversation stands. */
  | 'resume'
  | 'lost'
  // Who
  | 'desk'
  /** It may stand for a person at the desk, and is no sign of one: "they". */
  | 'pronoun'
  | 'handoff'
  | 'me'
  | 'you'
  /** The customer, as a prompt speaks of them. */
  | 'customer'
  /** People at large, as a setting for sharing speaks of them. Nobody hands a customer to them. */
  | 'audience'
  /** It is for the customer, and not for the desk. */
  | 'inbox'
  // Whether it is asserted
  | 'hedge'
  /** It happened before, is forbidden, or is an order to a model. */
  | 'aside'
  /** It tells a model to say what follows. */
  | 'instruct'
  /** It gives a model its role, and so marks the text as a prompt. */
  | 'casting'
  | 'except'
  // Grammar
  /** It opens a clause. */
  | 'break'
  | 'but'
  | 'article'
  /** A preposition whose object narrows the noun before it. */
  | 'about'
  /** Any other preposition. */
  | 'to'
  /** It is known, and changes nothing. */
  | 'filler';

/** A language's words, by their ideas with a space between them. Where phrases overlap, the longest is read. */
export type Lexicon = Partial<Record<Idea | `${Idea} ${Idea}` | `${Idea} ${Idea} ${string}`, Pattern>>;
