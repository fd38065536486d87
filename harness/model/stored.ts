import type { Step } from './contract.js';
import type { Json, JsonObject } from './json.js';

/** A recorded journey. Each secret is replaced by a stand-in of the same shape. */
export interface Fixture<Session = JsonObject, Package = Json> {
  version: 1;
  steps: Step[];
  /** The session just before the handoff, or at the end of a journey that has none. */
  session: Session;
  /** Where each key of the session came from: `start`, `set`, or `tool:` and the name of its last writer. */
  origins: Record<string, string>;
  /** `package` and `result` are `null` if there was none. `open` lists the questions that the desk must still ask. */
  handoff: { package: Package; result: Json; spoken: string[]; open: string[] };
}

export interface ApprovedWording {
  spoken: 'before' | 'after';
  promises?: 'everything' | string[];
  texts: string[];
}

export interface Approval {
  version: 1;
  wording: Record<string, ApprovedWording>;
  questions: JsonObject;
}
