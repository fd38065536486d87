import type { Audit } from './audit.js';
import type { Journey, Step } from './contract.js';
import type { Json } from './json.js';
import type { ContractReview } from './review.js';
import type { Route, RouteResult } from './route.js';
import type { Place, Site, Tables } from './scan.js';

export type Severity = 'error' | 'warning' | 'advice';
export type QuestionStatus = 'answered' | 'open' | 'lost' | 'unknown' | 'not-applicable';

export interface Finding {
  rule: string;
  severity: Severity;
  /** What the customer will suffer, the evidence, and the fix, each on its own line. */
  message: string;
  file?: string;
  line?: number;
  contract?: string;
  journey?: string;
  fact?: string;
  /** What tells it from the rule's other findings about the same fact, such as a tool or a route's two ends. */
  subject?: string;
  /** Every fact that it is about, from a rule that may name several. */
  facts?: string[];
  question?: string;
  /** The id of the wording that the finding blocks. */
  wording?: string;
  /** The questions whose own findings explain this one. */
  causedBy?: string[];
  /** The shortest generated conversation that shows it, ready to paste into `journeys`. */
  replay?: Journey;
  /** The error is in the baseline, so it does not fail the check. */
  known?: true;
}

/** Why something could not be checked. */
export interface CheckError {
  code: string;
  message: string;
  contract?: string;
}

/** The tools in the project's source that a contract does not run. */
export interface ToolsLeftOut {
  names: string[];
  /** How many tools the source has in all. */
  of: number;
  /** How to add them, as a sentence. */
  fix: string;
}

/** What the search for unlisted conversations reached. */
export interface Exploration {
  seed: number;
  /** The distinct paths that ran to the handoff. */
  paths: number;
  /** The paths that ended early: a generated call failed, or the handoff's gate was closed. */
  dropped: number;
  /** The same, by the code of the failure. */
  droppedBy: Record<string, number>;
  /** The failure that dropped most paths. Its message is redacted. */
  commonestDrop?: { tool?: string; code: string; message: string; paths: number };
  tools: { name: string; reached: boolean }[];
  writes: { key: string; tool: string }[];
  questions: { id: string; statuses: QuestionStatus[] }[];
}

export interface MutantResult {
  kind:
    | 'drop-write'
    | 'rename-write'
    | 'blank-field'
    | 'placeholder'
    | 'stale-value'
    | 'wrong-label'
    | 'wrong-value'
    | 'cut-value'
    | 'default-answer'
    | 'copy-secret'
    | 'empty-list'
    | 'drop-receipt'
    | 'promise';
  /** What it does, as the end of a sentence that begins "If". */
  change: string;
  fact?: string;
  /** The line of a contract that would kill it. */
  remedy: string;
  /** The field of the contract that the line belongs in. */
  section: string;
  status: 'killed' | 'survived' | 'timed-out' | 'not-reached';
  /** The rules, or the codes of the errors, that killed it. */
  killedBy?: string[];
}

/** What became of one call of a tool that has a receipt, in a written journey. */
export interface ReceiptResult {
  tool: string;
  journey: string;
  /** What was different from the journey as it is written. */
  when?: string;
  outcome: 'success' | 'pending' | 'refused';
  /** `none`: it is right that no reference was sent. */
  status: 'sent' | 'none' | 'left-to-model' | 'wrong' | 'premature' | 'pending-unsaid' | 'on-refusal';
  /** What code said to the customer about it, with `{reference}` for the reference. */
  texts: string[];
}

/** An installed package of the agent's SDK, in a version that deskcheck's own tests do not run on. */
export interface UntestedSdk {
  name: string;
  version: string;
  /** The minor versions that they do run on. */
  tested: string[];
}

export interface ContractResult {
  id: string;
  file: string;
  journeys: string[];
  questions: { id: string; journey: string; status: QuestionStatus }[];
  /** `variants` are the sentences that only other conversations than the written journeys hear. */
  wording: { id: string; texts: string[]; variants: string[]; blanket: boolean; approved: boolean }[];
  /** The fixtures, approvals and baselines that this command wrote or removed. */
  changed: string[];
  /** Those of them that it removed. */
  removed?: string[];
  receipts?: ReceiptResult[];
  routes?: RouteResult[];
  /** The journeys were played against documented rules, and no code of the platform was run. */
  isSimulated?: true;
  untested?: UntestedSdk[];
  leftOut?: ToolsLeftOut;
  exploration?: Exploration;
  mutants?: MutantResult[];
  review?: ContractReview;
}

export interface ScanResult {
  tools: { name: string; file: string; line: number; writes: Site[]; reads: Site[]; tables?: Tables }[];
  routes: Route[];
  /** The calls of one agent by another that the customer never sees. Absent if there are none. */
  delegates?: Route[];
  unresolved: Site[];
  /** Reads and writes by code that is not a tool. */
  outside: { reads: Site[]; writes: Site[]; tables?: Tables };
}

/** What a command found. The JSON reporter prints it as it is. */
export interface Report {
  version: 1;
  command: string;
  status: 'passed' | 'failed' | 'incomplete';
  errors: CheckError[];
  findings: Finding[];
  scan?: ScanResult;
  contracts?: ContractResult[];
  audit?: Audit;
  /** What `audit --journey` drafted, and what it left out or could not make sure of. */
  journey?: { steps: Step[]; notes: string[] };
  /** The baseline, if `scan` wrote or removed it. */
  changed?: string[];
  /** The same, if it was removed. */
  removed?: string[];
  /** The files that are named like contracts, and are another library's. They were not run. */
  passedOver?: string[];
  /** What `init` recognised, the files that it wrote and left alone, and what to do next. */
  init?: { found: string[]; written: string[]; kept: string[]; next: string[]; verdict?: InitVerdict };
}

/** What the journey of a new draft showed. Its findings do not fail `init`. */
export interface InitVerdict {
  sent: { to: string; at?: Place; payload: Json }[];
  /** Nothing left the process: all of `sent` was only added to variables. */
  staysInside?: true;
  /** The packages, parameters, variables and requests that were stood in for. */
  standIns: string[];
  findings: Finding[];
}

export interface CheckOptions {
  /** The project's folder. The working directory unless given. */
  cwd?: string;
  /** Contract files, folders or ids. All of `specs/` unless given. */
  contracts?: readonly string[];
  /** Rewrites the fixtures that differ, and takes what is mended out of the baseline. It never approves or excuses. */
  update?: boolean;
  /** `false` leaves the baseline unread, so that every error fails. */
  baseline?: boolean;
  /** Steers exploration, in place of the contract's `explore`. */
  seed?: number;
  /** How many paths to explore. 0 turns exploration off. */
  runs?: number;
}
