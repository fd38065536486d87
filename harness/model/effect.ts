import type { Reply } from './contract.js';
import type { RowChange } from './database.js';
import type { Json } from './json.js';
import type { Place } from './scan.js';

/** Something that left the agent's code. A run's ledger lists them in order. */
export interface Effect {
  /** A `call` is of a function that an outlet names, or of a mock. A `route` is what a receiving agent was given. */
  kind: 'request' | 'row' | 'file' | 'call' | 'route' | 'speech' | 'result' | 'print';
  /** One past the last step for what a timer did once the conversation was over. */
  step: number;
  /** The line of the agent's source that caused it, with its file from the project's root. */
  at?: Place;
  /** `METHOD url`, `store#table`, a file's path, `module#name`, the receiving agent, or the tool that returned it. */
  target: string;
  /** For a call, the list of its arguments. For a file that grew, what was added. */
  payload: Json;
  headers?: Record<string, string>;
  /** The size of a request's body. */
  bytes?: number;
  /** What an outage names it by: a request's key in `backend`, or else the target. Absent if it cannot be refused. */
  entry?: string;
  /** For a call, `json` is what it returned. */
  reply?: Reply;
  /** The request has no stub, and got the reply of the first run. */
  borrowed?: true;
  refused?: true;
  /** It took the place of what was there before. */
  replaces?: true;
  /** It came after the last step had returned. */
  late?: true;
  /** It changed a row of an embedded database. The payload is a new row, or an old one's key and what was altered. */
  row?: RowChange;
  /** It went to a stand-in. */
  standIn?: {
    writes: boolean;
    /** It adds a record to a database, which a logger does not. */
    isStored: boolean;
    /** The ways in which the code shows that the real client fails. */
    fails: Outage['how'][];
    /** How the values that it gave back begin. */
    gives: string[];
  };
  /** It only leaves something for other code, which did not run: an event with no listener, or a value on an object. */
  isUnfollowed?: true;
  /** It is a result that a route or an SDK gives to its caller, and not to a model. */
  isAnswer?: true;
  /** The function that holds the transfer's branch made it before it came there. */
  isEarlier?: true;
  /** The index of the call during which it was made. */
  within?: number;
  /** It went to one of the desk's outlets, or elsewhere on the same host or store. */
  desk?: 'outlet' | 'optional' | 'beside';
}

/** Makes effects fail in one of the ways that their client would. */
export interface Outage {
  entry: string;
  /** A bad status, a thrown error, a rejected promise, or a good status whose body refuses. */
  how: 'status' | 'throw' | 'reject' | 'body';
  /** Narrows it to one effect and its retries: from this step on, at this target, and with none of these payloads. A database
   * cannot stop to compare, and takes `after` writes to the table first. */
  only?: { step: number; target: string; spares: Json[]; after?: number };
}

/** What the desk holds at the end of a run. */
export interface Delivery {
  /** The step of the last effect that added to it, or of the handoff if that came later. */
  step: number;
  /** What each address holds. With several, it is the list of them. */
  package: Json;
  isList?: true;
  /** What each effect added, where the package is made of several. */
  parts?: Json[];
  /** The size of the largest thing that was sent. */
  bytes: number;
  /** The session when the last part was sent, where that moment can be seen. */
  session?: { [key: string]: Json };
  /** The desk accepted nothing, and the package is what it was offered. */
  refused?: true;
  /** Nothing was seen to leave. The package is what the transfer left for code that did not run, or returned to it. */
  isUnfollowed?: true;
  /** The indexes of the outlets that are not optional and were sent nothing. */
  unused: number[];
}
