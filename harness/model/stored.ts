import type { Step } from './contract.js';
import type { Json, JsonObject } from './json.js';

/** A recorded journey. Each secret is replaced by a mask of the same shape. */
export interface Fixture<Session = JsonObject, Package = Json> {
  version: 1;
  steps: Step[];
  /** The session just before the handoff, or at the end of a journey that has none. */
  session: Session;
  /** Where each key of the session came from: `start`, `set`, or `tool:` and the name of its last writer. */
  origins: Record<string, string>;
  handoff: {
    /** What the desk holds at the end. It is `null` if there was none, as `result` is. */
    package: Package;
    /** Each request, call, row and file that the desk was sent, in order. An older fixture lacks it until it is updated. */
    sent?: { to: string; payload: Json; refused?: true }[];
    result: Json;
    spoken: string[];
    /** The questions that the desk must still ask. */
    open: string[];
  };
}

interface ApprovedWording {
  spoken: 'before' | 'after';
  promises?: 'everything' | string[];
  texts: string[];
  /** The sentences that only other conversations than the written journeys hear. */
  variants?: string[];
}

export interface Approval {
  version: 1;
  wording: Record<string, ApprovedWording>;
  questions: JsonObject;
}

/** What tells one fault from another, wherever its code is moved to. */
export interface FaultName {
  rule: string;
  wording?: string;
  question?: string;
  fact?: string;
  /** The finding's `subject`, where the other fields do not tell faults apart. */
  about?: string;
}

/** An entry of a baseline. */
export interface KnownFault extends FaultName {
  /** Of the wording as it stood, so that other words are a new fault. */
  digest?: string;
  /** Only a generated conversation showed it. These are the options of that search, where it had any. */
  explored?: { seed?: number; runs?: number };
}
