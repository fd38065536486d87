import type { ByDatabase, Database, DatabaseName, EngineSetup, Rows } from './database.js';
import type { Json, JsonObject, Path, Scalar } from './json.js';
import type { Severity } from './report.js';
import type { Handler, Place } from './scan.js';

/** The fields that not every framework takes: of `agent`, of a step, and of a wording's source. */
export type OwnField =
  'handlers' | 'dispatch' | 'tools' | 'signature' | 'memory' | 'python' | 'confirm' | 'skill' | 'response';

export interface AgentSource<Framework extends string = string> {
  framework: Framework;
  /** The module that exports the tools or the agent. */
  module?: string;
  /** One export to use. A function is called once a run with the plain context, and returns the tools or the agent. */
  export?: string;
  /** The project's folder, for frameworks that have no module. */
  root?: string;
  /** Each tool's function or branch, such as `buildTools.escalate.execute`, which a run enters with stand-ins. */
  handlers?: Record<string, string>;
  /** The function that every tool call goes through: `name`, `object.method` or `module#name`. */
  dispatch?: string;
  /** The list of tools that the model sees, or a function that gives it. */
  tools?: string;
  /** The arguments of the dispatcher or of each handler, such as `['CA1', '$name', '$args']`. */
  signature?: readonly Json[];
  /** The object, Map or instance that holds the session, such as `../sessions.ts#sessions.CA1`. */
  store?: string;
  /** For `rasa`: `flat` gives the tools one dictionary, with no scopes and no write-once rule. */
  memory?: 'scoped' | 'flat';
  /** For `rasa`: the Python to run. The project's virtual environment, or else the one on the PATH, unless given. */
  python?: string;
  /** Each conversation runs in a process of its own, so what a module keeps is shared with no other customer. */
  ownProcess?: boolean;
}

export interface Reply {
  /** 200 unless given. */
  status?: number;
  json?: Json;
  text?: string;
  headers?: Record<string, string>;
  /**
   * What is written is read back. With `true`, `json` is what is there at first: a record, or a list of rows. `replace` and
   * `merge` say what an update does to the record that it names.
   */
  remembers?: boolean | 'replace' | 'merge';
}

/** Replies by method and URL, such as `POST https://desk.example/tickets`. `*` matches anything. */
export type Backend = Record<string, Reply>;

export interface CallStep {
  tool: string;
  /** A value may be `{ $from: tool, path }`: part of that tool's latest result. */
  args?: JsonObject;
  /** Part of the result. A step that misses it stops the check. */
  expect?: Json;
  /** Calls the tool although its gate is closed. */
  force?: boolean;
  /** For `rasa`: `false` declines the tool's confirmation. */
  confirm?: boolean;
  /** For `rasa`: the skill that is active, where several import the tool. */
  skill?: string;
}

/** `isUnrelated` marks the small talk that a probe adds. A contract does not write it. */
export type Step = CallStep | { customer: string; isUnrelated?: boolean } | { set: JsonObject };

/** A step as a journey writes it. `times` repeats it. */
export type WrittenStep<Call = CallStep> =
  | string
  | ((Call | Exclude<Step, CallStep>) & { times?: number })
  /** Calls that the model makes in one reply, and that run at once. */
  | { together: readonly (string | Call)[] }
  /** Another customer takes these steps here, in the same process and a conversation of their own. */
  | { otherCustomer: readonly (string | Call | Exclude<Step, CallStep>)[] };

export type Journey = readonly WrittenStep[] | { start?: JsonObject; backend?: Backend; steps: readonly WrittenStep[] };

/** One place where the desk takes part of the package. */
export type Outlet = OutletKind & {
  /** A handoff need not use it, as with a fallback. */
  optional?: boolean;
};

export type OutletKind =
  | { result: Path }
  | { request: string; path?: Path }
  | { file: string }
  | { call: string; arg?: number; path?: Path }
  | { table: string }
  | { standIn: string }
  | { receiver: true };

export interface ModuleExport {
  module: string;
  /** `default` unless given. A dotted name reaches into an object. */
  export?: string;
}

/** What a route sends of the conversation. */
export type History = 'none' | 'summary' | 'all' | { last: number };

export interface Routes {
  /** Variables that come from outside, such as from the channel. */
  inputs?: readonly string[];
  /** The project's history for a route that names none. */
  defaultHistory?: History | 'auto';
  /** Why a route needs its history, by `From -> To` or by the receiver's name. */
  reasons?: Record<string, string>;
}

interface Handoff {
  /** The transfer tool or tools. */
  tool?: string | readonly string[];
  /** The receiving agent. */
  to?: string;
  /** The desk's outlets. Without any, the desk is what the transfer sends to. */
  package?: Outlet | readonly Outlet[];
  /** The history that the receiving agent should be given. */
  history?: History;
  /** Path in the tool's result to the agent's own list of open questions. */
  stillNeeds?: Path;
  /** Path in the package to the names of the withheld keys. */
  withheld?: Path;
  maxBytes?: number;
  /** What the desk sees: its renderer, which is called with the package, or a part of the tool's result. */
  screen?: ModuleExport | { result: Path };
  /** The screen's list of what the desk need not ask: its heading in a text, or its path in JSON. */
  doNotAsk?: Path;
  /** Path in the package to the handoff id. */
  id?: Path;
  /** Virtual time to wait for a late delivery. */
  settleMs?: number;
}

export interface Question {
  ask: string;
  /** A memory key, a tool argument written `tool(argument)`, or part of a result written `tool().path`. */
  fact: string;
  /** The package field that must answer. Without it, any field may. */
  field?: Path;
  /** Values that answer nothing, such as `'unverified'`. */
  emptyValues?: readonly Json[];
  /** How wording names the question. */
  spokenAs?: string | readonly string[];
  /** How the agent's own lists name the question. */
  listedAs?: string | readonly string[];
  /** The desk asks this whatever the package holds. */
  alwaysAsk?: boolean;
  /** It applies only if each of these facts has the value, or one of the values. `null` is a fact that is not held. */
  when?: Record<string, Scalar | null | readonly (Scalar | null)[]>;
  /** What the desk must be shown for each value of the fact. `null` is nothing. */
  labels?: Record<string, Scalar | null>;
}

type WordingSource =
  | ModuleExport
  | { file: string; path?: Path }
  | { text: string | readonly string[] }
  | { result: Path }
  | { sent: true }
  | { receipt: string }
  | { response: string };

export interface Wording {
  /** Before or after the package exists. */
  spoken: 'before' | 'after';
  source: WordingSource;
  /** What the customer is told they need not repeat. Required for `before`. */
  promises?: 'everything' | readonly string[];
  /** A model may reword the text before the customer hears it. */
  rephrased?: boolean;
}

/** An action whose reference the customer must be given in the same turn. */
export interface Receipt {
  tool: string;
  /** Path in the tool's result to the reference, or to a sentence that holds it. */
  reference: Path;
  /** Part of the result of a success. Without it, any result that has a reference is one. */
  match?: JsonObject;
  /** Part of the result of an action that is not yet done. Without it, a status such as `pending` is taken as one. */
  pending?: JsonObject;
  /** A regular expression that picks the reference, or its first group, out of a sentence. */
  pattern?: string;
  /** A request that reaches the customer, such as `POST https://sms.example/messages`. */
  via?: string;
}

/** On voice, a tool that speaks is still running, and its time limit with it. */
interface Voice {
  /** The tool's time limit, in seconds. The one that the framework sets, unless given. */
  limit?: number;
  /** The limit must be this many times the spoken time. 2 unless given. */
  margin?: number;
  /** How long `characters` characters take to speak. 3 unless given. */
  seconds?: number;
  /** 100 unless given. */
  characters?: number;
}

/** A package field, or `'spoken'`, that may follow a secret. It may show four of its characters, or a third, unless given. */
export type Reveal = Path | { field: Path; characters: number };

interface StandIns {
  /** Installed packages to run as they are. */
  except?: readonly string[];
  /** How to take a condition that rests on a stand-in, by its text in the source. */
  conditions?: Record<string, boolean>;
}

export interface Ignore {
  rule: string;
  fact?: string;
  reason: string;
}

/** What one receiver needs from one agent. File paths are relative to the contract's file. */
export interface Contract<Framework extends string = string> {
  agent: AgentSource<Framework>;
  /** The session before any tool runs. */
  start?: JsonObject;
  /** The keys that the model may write with a `set` step. */
  modelSets?: readonly string[];
  /** The tools' environment, which otherwise starts clean. */
  env?: Record<string, string>;
  /** Modules or packages to swap: `{ '../lib/db.ts': './fake-db.ts' }`. */
  mocks?: Record<string, string>;
  backend?: Backend;
  /** The databases that run in the check's own process, under the agent's real clients. */
  databases?: ByDatabase<Database>;
  /** Stands in for each client, file, variable and host that the contract does not name. */
  standIns?: boolean | StandIns;
  /** Real addresses (`localhost:5432`), programs (`exec pdftotext`) and native addons (`addon canvas`) that the tools may use. */
  allow?: readonly string[];
  /** The time on the fixed clock, as an ISO date. */
  now?: string;
  /** Real time after which a run counts as hung. 10,000 unless given. */
  timeoutMs?: number;
  journeys?: Record<string, Journey>;
  /** The search for conversations that no journey lists. `runs: 0` turns it off; `skip` names tools that it must not call. */
  explore?: { runs?: number; seed?: number; skip?: readonly string[] };
  handoff?: Handoff;
  routes?: Routes;
  questions?: Record<string, Question>;
  /** Further valid values of a fact, for replays: `{ 'raise_dispute(txn)': ['txn_2'] }`. */
  otherValues?: Record<string, readonly Scalar[]>;
  /** Facts that must not cross. */
  secrets?: readonly string[];
  reveals?: Record<string, readonly Reveal[]>;
  /** Facts that the desk does not need, each with the reason. */
  internal?: Record<string, string>;
  wording?: Record<string, Wording>;
  receipts?: readonly Receipt[];
  /** The agent speaks, so a receipt must fit its tool's time limit. */
  voice?: boolean | Voice;
  rules?: Record<string, Severity | 'off'>;
  ignore?: readonly Ignore[];
}

/** What happens at the same time as a journey's steps. */
export interface Overlap {
  /** The steps that start together with the one before them. */
  together?: number[];
  /** Another customer's steps, which are taken just before the step `before`. */
  other?: { before: number; steps: Step[] };
}

/** A journey with the contract's `start` and `backend` merged in. */
export interface Script {
  start: JsonObject;
  backend: Backend;
  /** Takes the place of a database's rows in the contract. */
  rows?: ByDatabase<Rows>;
  steps: Step[];
  /** A journey is judged with its steps in turn and its customer alone. A further run plays this. */
  overlap?: Overlap;
}

/** What the source shows of a tool's handler. */
export interface Found extends Pick<Handler, 'schema' | 'isInferred' | 'followers' | 'file' | 'line'> {
  /** No other function or branch handles that tool. */
  isAlone: boolean;
}

type Filled = 'start' | 'modelSets' | 'backend' | 'questions' | 'secrets' | 'internal' | 'wording' | 'ignore';

/** A loaded contract: validated, with its lists and maps present and its journeys in one form. */
export interface Spec
  extends Omit<Contract, Filled | 'journeys' | 'handoff' | 'standIns'>, Required<Pick<Contract, Filled>> {
  id: string;
  /** As reports show it: relative to the working directory. */
  file: string;
  /** The absolute folder that the contract's paths start from. */
  dir: string;
  /** The absolute folder that holds `specs/` and `generated/`. */
  root: string;
  journeys: Record<string, Script>;
  handoff: Omit<Handoff, 'tool' | 'package' | 'screen'> & {
    tools: string[];
    outlets: Outlet[];
    /** The desk's renderer, which can draw any package. */
    screen?: ModuleExport;
    /** Path in the tool's result to the screen, which only a run can then give. */
    returnedScreen?: Path;
    /** The package is read as a receiver's, and yet goes to a person. */
    isToPerson?: boolean;
  };
  standIns?: Required<StandIns>;
  /** The databases whose engines are installed. */
  engines?: EngineSetup[];
  /** Those that are left to stand-ins, and the command that adds their engines. */
  absent?: { databases: DatabaseName[]; install: string };
  /** With stand-ins: what the source shows of each tool's handler. */
  found?: Record<string, Found>;
  /** With stand-ins: the links of the transfers' handlers, each with its absolute file. */
  links?: Handler['links'];
  /** The line of each entry in the file, by names such as `questions.charge`. */
  lines: Record<string, number>;
  /** The place of each entry that stands in the agent's own files. */
  places?: Record<string, Place>;
  /** JSON Schema of what a `set` step may give each key. A key that is not in `modelSets` takes only its `enum`. */
  setSchemas?: Record<string, JsonObject>;
  /** What the framework read from the folder at `agent.root`, as plain JSON. Only that framework looks inside. */
  project?: unknown;
}
