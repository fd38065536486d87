import type { Audit } from './audit.js';
import type { History, Journey, Receipt, Spec, Step, Outlet } from './contract.js';
import type { Outage } from './effect.js';
import type { Json, Scalar } from './json.js';
import type { Exploration, MutantResult, QuestionStatus, ReceiptResult } from './report.js';
import type { HistoryTrial, Route, Via } from './route.js';
import type { AgentInfo, ClosedGate, Refusal, Guess, OpenEnd, Ungiven, Unsaid } from './run.js';
import type { Place, Scan } from './scan.js';
import type { Approval, KnownFault } from './stored.js';

/** Who gave a fact its value: the contract's `start`, a `set` step, the model as an argument, or a tool. */
export type Origin = { kind: 'start' | 'set' } | { kind: 'argument' | 'tool'; tool: string };

/** An effect, as a finding names it. */
export interface Sending {
  to: string;
  at?: Place;
}

/** Something that a tool said or returned. */
export interface Said {
  text: string;
  tool?: string;
  at?: Place;
}

/** Where a fact stopped on its way to the desk. */
export type Stop =
  | { kind: 'never-read' | 'withheld' | 'dropped' | 'argument-dropped' }
  | { kind: 'other-field' | 'influence'; fields: string[] }
  /** `again` is the transfer's argument in which the model gave just that value a second time. */
  | { kind: 'free-text'; fields: string[]; again?: string };

/** Why a filled field is not the fact. */
export type Wrong =
  | { kind: 'placeholder' | 'earlier-value'; field: string }
  /** `isUnsaved`: the tool never stored the new value, so the handoff is not to blame. */
  | { kind: 'correction'; field: string; isUnsaved?: boolean }
  | { kind: 'invented'; field: string; fact: string; value: string }
  | { kind: 'other-fact'; field: string; fact: string }
  /** The fact was cleared or removed, by this tool, and the field still has it. */
  | { kind: 'withdrawn'; field: string; tool?: string }
  /** The field follows the fact, and reads as another date, amount or number. */
  | { kind: 'misread'; field: string; given: string; shown: string }
  | { kind: 'hash' | 'malformed'; field: string }
  | (LabelFault & { field: string });

/** `other` is the member that has the same label or whose name is shown, or the label that the contract pins. */
export interface LabelFault {
  kind: 'unmapped' | 'shared-label' | 'other-name' | 'other-label';
  member: Scalar;
  label: Scalar | null;
  other?: Scalar | null;
}

/** What a field shows for each member of a choice. */
export interface Labels {
  field: string;
  rows: { member: Scalar; label: Scalar | null }[];
}

/** What became of one question on one path. */
export interface Verdict {
  id: string;
  status: QuestionStatus;
  origin?: Origin;
  /** The package fields that carry the fact. */
  fields: string[];
  stop?: Stop;
  wrong?: Wrong;
  /**
   * Where a fact that the package lacks did go: to a record whose key the package holds, to one that it does not, to an
   * outlet outside the package, or in an effect that was refused.
   */
  went?: Sending & { fate: 'linked' | 'saved' | 'outlet' | 'refused'; replacedBy?: Sending };
  /** The parts of the fact that do not arrive whole. */
  partial?: string[];
  /** The handoff tool's free-text argument that the answer rests on. */
  viaModel?: string;
  /** Why the status is `unknown`. */
  doubt?: string;
  /** Where the trail ends, if that is the doubt. */
  openEnd?: OpenEnd;
  /** The field that may stand for it, if that is the doubt. */
  mayBeIn?: string;
  /** The package has the fact as it was before a write that failed. */
  isOutdated?: true;
  /** The screen stayed the same when the answering field changed. */
  offScreen?: true;
  labels?: Labels;
  /** The question is open, and a field holds what reads as its answer. */
  invented?: { field: string; value: string };
  /** The fact arrives only if another question's fact has this value, and the contract does not say so. */
  needs?: { fact: string; value: Scalar };
}

/** What became of one value that a step brought into the conversation. */
export interface Account {
  fact: string;
  origin: Origin;
  /** `selects`: it decides the value of a fact that is carried or asked about. */
  fate: 'carried' | 'selects' | 'declared' | 'unknown' | 'unaccounted';
  /** The other names of the same fact: an argument, and the keys that it is copied to. */
  copies: string[];
  /** It came from an argument or a `set` step, so the customer said it. */
  said: boolean;
  /** It is the transfer's own argument, and changes nothing but a log, speech or the result. */
  isDropped?: true;
  /** Why its fate is unknown, if the run left something out. */
  openEnd?: OpenEnd;
}

export interface Leak {
  /** As the contract's `secrets` names it. */
  secret: string;
  /** A package field, or one of the other outputs that a probe compares. */
  output: string;
  /** The same, in words. */
  where: string;
  at?: Place;
  /** The tool that returns it, if it is a result. */
  tool?: string;
  /** Who gets it. Reaching the desk or speech is a leak, and reaching any other is an exposure. */
  to: 'desk' | 'speech' | 'log' | 'model' | 'result' | 'host';
  /** `too-much`: `reveals` allows a part, and more is shown. */
  how: 'shown' | 'follows' | 'too-much';
  shown?: { characters: number; allowed: number };
  /** The backend entry whose failure brings the leak out. */
  outage?: string;
}

/** A value that the contract does not list, that is surely a credential, and that the desk is sent. */
export interface Credential extends Pick<Leak, 'where' | 'at'> {
  /** The fact that holds it, or else what the text or the field calls it. */
  fact: string;
  /** For masking. No report may give it. */
  value: Scalar;
  outputs: string[];
}

/**
 * How an agent says that a handoff happened: in words, by the good run's flag or whole result, by nothing differing, or by
 * answering a retry that it is already done.
 */
export interface Claim {
  by: 'speech' | 'flag' | 'result' | 'silence' | 'already';
  at?: Place;
  /** Beside the flag, it tells of something that the good run does not. */
  besides?: 'speech' | 'result';
}

/** An effect of the desk's whose refusal the agent hides. */
export interface HiddenRefusal extends Sending {
  tool: string;
  how: Outage['how'];
  claim: Claim;
  /** The rest of the handoff still stands. */
  isPart: boolean;
  /** It is sent from a timer, once the tool has answered. */
  isLate?: true;
  /** The first call told of the failure, and it is a later one that claims success. */
  isOnRetry?: true;
  /** The outlet or fallback that has the answers. */
  keptBy?: string;
}

/** A record that is made twice: by one call, by a journey that repeats a call, or if the model were to repeat one. */
export interface Repeat extends Sending {
  tool: string;
  by: 'call' | 'journey' | 'model';
  /** The reply, or the statement, says that a record was made. */
  isSure: boolean;
}

/** What a run made of its secrets outside the package, which no fixture or report may keep. */
export interface Taint {
  /** The values that follow a secret, such as its hash, by their paths under `session` and `result`. */
  fields: string[];
  /** The object keys that hold a secret. */
  keys: string[];
  /** The words of the wording that follow a secret. */
  words: string[];
}

export interface HandoffEvidence {
  tool: string;
  delivered: boolean;
  package: Json;
  bytes: number;
  result: Json;
  spoken: string[];
  /** The top-level keys that the handoff read. */
  reads: string[];
  /** The package was offered and the desk refused it. */
  refused: boolean;
  /** The desk has the answers, and refused some other part. */
  isPartlyRefused: boolean;
  /** The agent gives out that the handoff happened, whether or not it did. */
  claimsSuccess: boolean;
  hidden: HiddenRefusal[];
  /** The last effect at an outlet. */
  sent?: Sending;
  /** The indexes of the outlets that are not optional and were sent nothing, while another was. */
  unused: number[];
  /** With no package: what the transfer wrote to instead. `isOwed`: the agent held an answer. */
  elsewhere?: Sending & { hasAnswers: boolean; isOwed: boolean };
  /** Nothing was seen to leave, and this is why something still may. */
  openEnd?: OpenEnd;
  /** This path hands over without a word, and this transfer of a written journey tells the customer. */
  announcedBy?: string;
  /** The desk has the package, and the run gave no screen for it. */
  lacksScreen?: true;
  /**
   * The questions that the screen says not to ask. `hasOthers`: it also has an entry that names none, or its end is in
   * doubt. `guessed` is its heading or field, if the contract does not give that.
   */
  doNotAsk?: { ids: string[]; hasOthers: boolean; guessed?: string };
  /** The field from which the screen repeats a planted summary. */
  plantedField?: string;
}

/** One call of a tool that has a receipt, and what code told the customer of it. */
export interface ReceiptCall {
  tool: string;
  /** Its place in the contract's `receipts`. */
  entry: number;
  step: number;
  /** What was different from the journey as it is written. */
  when?: string;
  outcome: ReceiptResult['outcome'];
  reference?: string;
  /** An earlier call issued the same reference. */
  isRepeat: boolean;
  /** Code gave the reference in the same turn. */
  isSent: boolean;
  isSentLater: boolean;
  /** What the call said, and what else in its turn gave the reference. */
  said: string[];
  /** The same, with `{reference}` for the reference. */
  texts: string[];
  /** The same, with `{fact}` for each quoted value too. Only on a call as it is written. */
  template?: string[];
  /** A response of that turn that gives the reference, but that a model may reword. */
  rephrased?: string;
  /** What is spoken while the tool's time runs, and how long that is. */
  timed: string[];
  characters: number;
  /** The codes in `said` that were in the conversation before: the customer's own, and earlier references. */
  known: string[];
  /** The backend entries that were sent a sentence with the reference. */
  requests: string[];
}

/** A new reference that an action seems to issue, that no code says in its turn, and that `receipts` does not list. */
export interface UnlistedReceipt {
  /** The entry that would list it. */
  receipt: Receipt;
  reference: string;
  /** The tool's effects or its name show that it made a record, and not only that it may have. */
  isSurelyMade: boolean;
  /** The result calls it a reference, and not only an id. */
  isNamed: boolean;
  /** A request or a call takes it in a sentence, perhaps to the customer. */
  isCarried: boolean;
  isSentLater: boolean;
}

/** What a route gave a receiving agent of the conversation. A trial is absent if it could not be run. */
export interface ReceiverEvidence {
  to: string;
  short?: HistoryTrial;
  long?: HistoryTrial;
  least: History;
}

/** One conversation, as run and probed. */
export interface PathEvidence {
  journey: string;
  steps: Step[];
  /** Each key that a step changed. */
  writes: { key: string; tool: string }[];
  /** Each write that the SDK lost. */
  discarded?: { key: string; tool: string }[];
  /** Each read or write that the engine refused. */
  refused?: (Refusal & { tool: string })[];
  /** Each line that the SDK could not say, under the call in or before which code gave it. */
  unsaid?: (Unsaid & { tool: string })[];
  /** Each fact that the SDK kept from the handoff. */
  ungiven?: Ungiven[];
  /** Each call that ended in an error which its framework passed to the model, and which the journey does not expect. */
  raised?: { tool: string; step: number }[];
  /** Each top-level key that a tool read. */
  reads: { key: string; tool: string }[];
  /** The tools that were called with their gate closed, and the keys that were unset. */
  closed: { tool: string; keys: string[]; forced: boolean; gate?: ClosedGate }[];
  /** Absent if the journey does not hand off. */
  handoff?: HandoffEvidence;
  /** Empty unless a package was delivered. */
  verdicts: Verdict[];
  accounts: Account[];
  leaks: Leak[];
  exposures: Leak[];
  credentials: Credential[];
  taint?: Taint;
  /** The entries of `secrets` that had a value at some time. */
  secretsSeen: string[];
  /** The secret keys that the session held when the package was sent. */
  secretKeys: string[];
  /** The handoff tool's free-text arguments that let a secret through. */
  freeTextLeaks: { secret: string; argument: string }[];
  /** What each wording said, with carried values replaced by `{fact}`. */
  wording: Record<string, string[]>;
  /** The numbers of the customer turns that led to no argument and no write. */
  unrecordedTurns: number[];
  /** These five are measured only on a written journey. */
  repeats?: Repeat[];
  repeatedNotice?: Said;
  promises?: Said[];
  /** Nothing that the desk gets says whose handoff it is. `isKnown`: the agent held something that would. */
  anonymous?: { isKnown: boolean; isOnlyAFlag?: true };
  /** The conditions, outlets and tables that were guessed, the statements that the schema could not run, and what was stood in for. */
  guessed?: {
    conditions: Guess[];
    outlets: Outlet[];
    tables: string[];
    failures: OpenEnd[];
    standIns: string[];
    requests: string[];
  };
  /** The file or variable that is all that the package reaches, and that no code reads. */
  unread?: Sending;
  receipts?: ReceiptCall[];
  unlistedReceipts?: UnlistedReceipt[];
  receiver?: ReceiverEvidence;
  /** Each handoff between agents on the way. */
  routes?: { tool: string; to: string; via?: Via }[];
  /** What was not run because it needs a model. */
  skipped?: { tool: string; what: string }[];
}

/** A generated path with a fault. Its `journey` is a name that no report shows. */
export interface ExploredPath extends PathEvidence {
  replay: Journey;
  story: string[];
}

/** A fault that a written journey shows once it is varied as real conversations are. */
export type Variation = {
  journey: string;
  /** Absent if the journey itself writes the variation. */
  shownBy?: Pick<ExploredPath, 'replay' | 'story'>;
} & (
  | { kind: 'raced'; question: string; tools: string[] }
  /** `fact` is the other customer's, and `isWrapped` says that the contract's own code stands between the two. */
  | { kind: 'shared'; fact: string; field: string; isWrapped: boolean }
  | { kind: 'too-large'; bytes: number }
  | { kind: 'pushed-out'; question: string }
  /** The transfer fails on a text with quotes or a line break in it. */
  | { kind: 'unsendable'; fact: string; isThrown: boolean }
);

/** A sentence of a wording that no written journey hears. */
export interface Variant {
  /** The sentence, with a placeholder for each value. */
  text: string;
  /** The whole line that it was first heard in, and that conversation. One that is only in the approval has no story. */
  line: string;
  story?: string[];
  /** No run heard it. The source has it here, as another branch of a line that was heard. */
  unheardAt?: Place;
  /** Something was refused in that conversation. */
  isFailure?: boolean;
}

export interface StaleFixture {
  file: string;
  journey?: string;
  kind: 'missing' | 'changed' | 'orphan';
  diff: string[];
}

/** A tool that the model is offered, and what a call of it was told. */
export interface Unregistered {
  tool: string;
  answer: string;
}

/** What was read and measured of one contract's agent. It is plain JSON, and is not changed once it is built. */
export interface Evidence<S extends Scan = Scan> {
  readonly scan: S;
  readonly spec: Spec;
  /** Absent if the contract has no journeys, since the agent is then not loaded. */
  readonly agent?: AgentInfo;
  /** The written journeys. */
  readonly paths: readonly PathEvidence[];
  readonly unregistered?: readonly Unregistered[];
  /** The routes that the journeys of the agent's other contracts take. */
  readonly takenElsewhere?: readonly Route[];
  readonly explored?: readonly ExploredPath[];
  readonly variations?: readonly Variation[];
  readonly exploration?: Exploration;
  /** The entries of `secrets` that had a value on a generated path which delivered a package. */
  readonly secretsExplored?: readonly string[];
  readonly mutants?: MutantResult[];
  /** Each wording's texts, as they are written or as the written journeys hear them. */
  readonly wording: Readonly<Record<string, string[]>>;
  readonly variants?: Readonly<Record<string, Variant[]>>;
  /** The approval that the wording is judged against, if there is one. */
  readonly approval?: Approval | null;
}

/** A scan, with as much of the rest as there is. `deskcheck scan` has none of it. */
export type SourceEvidence<S extends Scan = Scan> = Partial<Evidence<S>> & Pick<Evidence<S>, 'scan'>;

/** How the stored files differ from what was measured. */
export interface StoreEvidence {
  /** Absent if the files belong to no contract. */
  readonly spec?: Spec;
  readonly staleFixtures?: readonly StaleFixture[];
  /** The entries of a baseline that match no error. `isOrphan`: its contract is gone. */
  readonly mended?: { file: string; faults: KnownFault[]; isOrphan?: boolean };
}

export interface AuditEvidence {
  readonly spec: Spec;
  readonly audit: Audit;
}
