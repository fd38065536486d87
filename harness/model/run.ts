import type { Overlap, Reply, Script } from './contract.js';
import type { DatabaseName, Gap } from './database.js';
import type { Delivery, Effect, Outage } from './effect.js';
import type { Json, JsonObject, Scalar } from './json.js';
import type { Via } from './route.js';
import type { Place } from './scan.js';

/** Replaces one value in the session whenever a step writes it, or in a result if its path starts with `tool()`. */
export interface Edit {
  /** The first step that it applies to. -1 is the start. */
  step: number;
  /** The first step that it no longer applies to. */
  until?: number;
  path: string[];
  from: Scalar;
  to: Scalar | null;
}

/** The time on the fixed clock, unless the contract gives one. */
export const DEFAULT_NOW = '2026-01-15T10:00:00Z';

/** What a failing backend replies, in a probe and on a generated path alike. */
export const UNAVAILABLE: Reply = { status: 503, json: { error: 'Service unavailable' } };

/** Puts another value where the agent's source or data spells one. `nth` counts its places in the bundle, or in `file`. */
export interface LiteralEdit {
  /** One of a trace's `filesRead`. */
  file?: string;
  from: string;
  to: string;
  nth: number;
}

/** Loses each write to a key, or moves it to another name beside it. */
export interface Sabotage {
  path: string[];
  rename?: string;
}

/** What tells another customer's conversation from this one's. */
export interface OtherIdentity {
  start: JsonObject;
  signature?: Json[];
}

export interface RunRequest extends Script {
  /** Makes the calls at once, or lets the other customer in. */
  plays?: Overlap & { identity?: OtherIdentity };
  sabotage?: Sabotage;
  /** Leaves out a call whose gate is closed, unless it is the last step. */
  skipsClosed?: boolean;
  /** Calls the desk's renderer only for a do-not-ask list, and goes on if it throws. */
  skipsScreen?: boolean;
  edits?: Edit[];
  outage?: Outage;
  /** Goes on if the tool of this step throws, as a model that is given the error would. */
  mayThrow?: number;
  literals?: LiteralEdit[];
  /** The first run's requests, whose replies stand in for requests that have no stub. */
  borrow?: Pick<Effect, 'target' | 'entry' | 'reply'>[];
  /** Takes these conditions otherwise than the run would guess. */
  conditions?: Record<string, boolean>;
  /** Changes every random value. */
  seed?: number;
}

/** A read or write of memory that the framework's engine would not allow. */
export interface Refusal {
  key: string;
  access: 'read' | 'write';
  cause: 'undeclared' | 'private' | 'foreign' | 'write-once';
}

/** A line that code gave the SDK to say, and that the SDK has no voice for. */
export interface Unsaid {
  agent: string;
  /** What became of the SDK's error. With `unknown`, production may have a voice that the run lacked. */
  fate: 'thrown' | 'caught' | 'unknown';
  at?: Place;
}

/** A fact that the conversation has, and that the SDK did not give the transfer or the receiver. */
export interface Ungiven {
  fact: string;
  cause: string;
  fix: string;
}

export interface StepTrace {
  /** The new value of each top-level key that changed. A deleted key is `null`. */
  writes: JsonObject;
  /** The top-level keys that were read. */
  reads: string[];
  result?: Json;
  /** The arguments, if any was taken from an earlier result. */
  args?: JsonObject;
  /** The parts of the result that the contract names as facts, under `tool()`. */
  returned?: JsonObject;
  /** The keys that the tool wrote in a way that the SDK loses. */
  discarded?: string[];
  refused?: Refusal[];
  ungiven?: Ungiven[];
  /** The tool ended with an error here, which its framework passed to the model. */
  raised?: true;
  /** The question that the customer was asked before the tool ran. Their answer starts a new turn. */
  asked?: string;
  /** What the engine said once the tool had returned, and so outside its time limit. It is in the ledger too. */
  saidAfter?: { text: string; isRephrased: boolean }[];
  unsaid?: Unsaid[];
  /** The agents that the step handed the conversation to. */
  receivers?: string[];
  via?: Via;
  /** What was left out of the step because it needs a model, such as `the guardrail relevance`. */
  skipped?: string[];
  /** Present if the tool's gate was closed: the keys that the gate looked at and found unset. */
  closed?: string[];
  /** The condition that closed it, where the framework knows. */
  gate?: ClosedGate;
}

export interface ClosedGate {
  /** A clause that names the condition and its place. */
  cause: string;
  /** It could not be worked out, so the gate may be open. */
  isUndecided: boolean;
}

export interface Failure {
  code: string;
  message: string;
  /** Absent if the agent could not be loaded. */
  step?: number;
  /** The absolute file and the line that threw. */
  at?: { file: string; line: number };
  /** For `request-unstubbed`: the method and URL. */
  request?: string;
  /** For `gate-closed`: it is not the gate, but the conversation, that has yet to come to the tool. */
  isOutOfTurn?: true;
  /** The run was stopped from outside, as by the time limit. On another machine it might have finished. */
  isInterrupted?: true;
}

/** A condition that rested on a stand-in, and how it was taken. */
export interface Guess extends Place {
  text: string;
  took: boolean;
  step: number;
}

/** A reason why what a run did not do proves nothing. */
export interface OpenEnd {
  /** A clause, such as "it caught an error". */
  cause: string;
  at?: Place;
  /** The guess that it is, if it is one. */
  guess?: Guess;
  /** It lies in a database's schema or rows. */
  isInDatabase?: true;
  /** It lies in the shape of the contract's `start`. */
  isInStart?: true;
}

/** What one run did. After a failure, it holds the steps up to and including the one that failed. */
export interface Trace {
  start: JsonObject;
  steps: StepTrace[];
  ledger: Effect[];
  /** The steps of the request that `skipsClosed` left out. Every other index here counts without them. */
  skipped?: number[];
  /** The step that handed off. */
  handoffStep?: number;
  delivery?: Delivery;
  screen?: string;
  /** The transfer returned the screen, so it may show what the package does not hold. */
  isScreenReturned?: true;
  /** The project's files that were read as the tools ran, from its root. The bundle's modules are not among them. */
  filesRead?: string[];
  /** The databases that the steps used, the tables among them that no schema describes, and what came to nothing. */
  databases?: { used: DatabaseName[]; inferred: string[]; gaps: Gap[] };
  /** The rows that were seeded or written, just before the handoff or else at the end. */
  tables?: Record<string, JsonObject[]>;
  guesses?: Guess[];
  /** What handlers looked for among their arguments, and were not given. */
  asked?: string[];
  /** The inner members of handlers' parameters that `start` did not give, such as `ctx.user.id`, each with its text. */
  madeUp?: Record<string, string>;
  /** The real texts that were compared with a stand-in, and so would choose among real records. */
  compared?: string[];
  /** The packages, parameters, variables and hosts that were stood in for, and used. */
  standIns?: string[];
  /** Those that arose while a transfer ran. */
  openEnds?: OpenEnd[];
  /** The last branch by which a transfer passed over code that may send. */
  passedOver?: OpenEnd;
  /** The texts of each wording whose source is code. */
  wording: Record<string, string[]>;
  failure?: Failure;
  /** The first failure in another customer's conversation. The run goes on. */
  othersFailure?: Failure;
}

export interface ToolInfo {
  name: string;
  /** JSON Schema of the arguments. */
  schema?: JsonObject;
  /** Keys that must be set before the model may call the tool. */
  gates: string[];
  /** Its time limit in seconds, if the framework sets one. */
  limit?: number;
  /** Its result goes to the customer as it is. */
  saysResult?: boolean;
  /** The agent that it hands the conversation to, if it is the SDK's own handoff. */
  handsTo?: string;
}

export interface AgentInfo {
  tools: ToolInfo[];
  /** The session before any step. */
  start: JsonObject;
  /** The framework gives a tool no way to speak. */
  isMute?: boolean;
  /** Its journeys are played against documented rules, and no code of the platform is run. */
  isSimulated?: boolean;
  /** The key of the session that holds the conversation. No run records a write to it. */
  transcriptKey?: string;
  /** The calls of one reply run one after another. */
  callsInTurn?: boolean;
  /** A run cannot hold a second conversation. */
  takesOneCustomer?: boolean;
}

/** Runs the user's code. Each run has fresh module state. */
export interface Runner {
  run(request: RunRequest): Promise<Trace>;
  /** The desk's screen for a package, or `undefined` if the renderer throws. */
  render(deskPackage: Json): Promise<string | undefined>;
}
