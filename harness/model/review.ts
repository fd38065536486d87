import type { Ignore } from './contract.js';
import type { Labels, Stop, Wrong } from './evidence.js';

/** The worst thing seen on a fact's way to the desk. */
export interface Flaw {
  kind: Stop['kind'] | Wrong['kind'] | 'off-screen' | 'partial' | 'via-model' | 'made-up' | 'unknown';
  /** Absent if only a generated conversation shows it. */
  journey?: string;
  /** The fields, fact or argument that the kind speaks of. */
  names: string[];
}

/** One question's fact, from the tool that gives it to the desk. */
export interface FactPath {
  question: string;
  ask: string;
  spokenAs?: string;
  fact: string;
  /** The tools that give the fact a value. */
  writers: string[];
  /** Who else does: the contract's `start`, or the model in a `set` step. */
  givenBy: ('start' | 'set')[];
  fields: string[];
  /** `unmeasured`: no journey delivered a package. `unreachable`: no customer can get as far as the transfer. */
  state: 'arrives' | 'weak' | 'broken' | 'unknown' | 'never-held' | 'always-asked' | 'unmeasured' | 'unreachable';
  flaw?: Flaw;
  /** `isPinned`: the question's own `labels` say what they must be. */
  labels?: Labels & { isPinned: boolean };
  /** The written journeys that held the fact at the handoff, and those in which it answered the question. */
  held: number;
  answered: number;
}

/** How a wording differs from its approval. */
export interface ApprovalChanges {
  /** It has no approval. */
  isNew: boolean;
  /** Its texts and variants that the approval lacks, and the approval's that it lacks. */
  added: string[];
  removed: string[];
  /** What else changed: when it is spoken, what it promises, or the questions that it is held to. */
  terms: (
    | { of: 'spoken'; was: string; now: string }
    | { of: 'promises'; was: 'everything' | string[]; now: 'everything' | string[] }
    | { of: 'questions'; ids: string[] }
  )[];
}

export interface WordingReview {
  id: string;
  spoken: 'before' | 'after';
  everything: boolean;
  /** The questions that it vouches for. */
  questions: string[];
  rephrased: boolean;
  /** The action, if the wording is its receipt. */
  receipt?: string;
  /** What would make `approve` refuse it. */
  blocks: { rule: string; harm: string }[];
  /** Of what it says about the handoff or the receipt. `unproved`: something that it rests on was not measured. */
  truth: 'true' | 'false' | 'unproved';
  /** The facts that make it false or unproved. */
  unmet: string[];
  /** A run heard code say it. */
  isSaidByCode: boolean;
  /** Each is a sentence of its `line`. `failure`: a request or a write was refused. `untested`: only the source has it. */
  variants: { text: string; line: string; when: 'other' | 'failure' | 'untested' }[];
  /** Absent if it is approved as it stands. */
  changes?: ApprovalChanges;
  /** Where it reads as a promise of everything. */
  blanket?: { sentence: string; words: string };
  /** The words that come close to that, and were not held to it. */
  nearMisses: string[];
  /** A line that the evidence supports, if this one promises too much. */
  instead?: string;
}

/** What the desk got on one written journey. `hidden`: a secret leaks somewhere, so nothing is quoted. */
export interface DeskView {
  journey: string;
  shows: 'screen' | 'package' | 'hidden' | 'undelivered' | 'no-handoff';
  text?: string;
  /** How many more characters it had. */
  cut?: number;
  /** If the text is data: each of its values, with a label in words. */
  rows?: [label: string, value: string][];
  /** For each question, the value that the agent held, and what the desk was sent for it, in the field of that `label`. */
  answers?: { question: string; given?: string; shown?: string; label?: string }[];
}

export interface SecretReview {
  secret: string;
  /** `exposed`: it crosses if the model writes it in free text. `untested`: no handoff followed a value of it. */
  state: 'kept' | 'leaked' | 'exposed' | 'untested';
  /** Where it leaks, or the arguments that let it through. */
  where: string[];
  /** What the contract lets follow it. */
  reveals: string[];
}

/** What the launch review shows of one contract, beyond the rest of its result. It holds no secret's value. */
export interface ContractReview {
  facts: FactPath[];
  wording: WordingReview[];
  desk: DeskView[];
  secrets: SecretReview[];
  /** The facts that the contract keeps from the desk, each with the reason. */
  internal: Record<string, string>;
  ignored: Ignore[];
  /** The rules whose level the contract sets. */
  rules: Record<string, string>;
}
