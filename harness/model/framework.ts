import type { AgentSource, CallStep, Spec, Step } from './contract.js';
import type { JsonObject } from './json.js';
import type { Received } from './route.js';
import type { StepTrace, ToolInfo } from './run.js';
import type { Place } from './scan.js';
import type { Located, WorkerHost } from './worker-host.js';

export type Namespace = Record<string, unknown>;

/** What a `plain` tool, and any exported factory, is given. */
export interface ToolContext<State = Record<string, unknown>> {
  memory: { get(key: string): unknown; set(key: string, value: unknown): void };
  /** The same session as `memory`, as an object. */
  state: State;
  /** Says something to the customer. */
  send(text: string): void;
}

/** What a run gives a framework. */
export interface Host {
  context: ToolContext;
  agent: AgentSource;
  /** The absolute path of the agent's module. */
  file: string;
  /** The tools that the contract's journeys call. */
  called: string[];
  /** What a field of the contract's `agent` names. */
  named(field: 'dispatch' | 'tools'): unknown;
  /** The agent's own copy of the first of these packages that it imports. */
  sdk(packages: string[]): Namespace | undefined;
  /** A package from the user's project, in the module format in which the agent loads its SDK. */
  load(specifier: string): Promise<Namespace>;
  /** Notes that the tool wrote a key in a way that the SDK silently loses. `earlier` blames the step that last wrote it. */
  discard(key: string, when?: 'earlier'): void;
  /** The contract's package is what a receiving agent is given, so each handoff must go through the SDK's own code. */
  wantsReceiver: boolean;
  /** Reports what a receiving agent's model was given. It is the package if the step and the agent are the contract's. */
  receive(received: Received): void;
  /** Whether the step being taken calls the contract's `handoff.tool`. */
  isHandingOff(): boolean;
  /** Whether the contract keeps this argument of the step's call secret. */
  isSecret(argument: string[]): boolean;
  /** An id that the framework would give this conversation or its user. Another customer in the run gets another. */
  idOf(usual: string): string;
  /** The line of the agent's source at which an error was made. */
  placeOf(error: unknown): Place | undefined;
  /** Says what takes this conversation's steps that call no tool. `proceed` makes such a step's writes. */
  onStep(take: TakeStep): void;
  /** The record of the step being taken. */
  step(): StepTrace;
  /** What code has said to the customer in that step. */
  spoken(): string[];
}

export type TakeStep = (step: Step, proceed: () => void) => void | Promise<void>;

export interface LiveTool extends Pick<ToolInfo, 'limit' | 'saysResult'> {
  name: string;
  schema(): JsonObject | undefined;
  /** Keys that the tool declares as its gate. */
  requires?: string[];
  /** The tool as this step meets it, if its gate or its call depends on the step. */
  at?(step: CallStep): LiveTool;
  /** Whether the model would be offered the tool now. */
  isOpen(): boolean | Promise<boolean>;
  /** Whether the conversation can have come to the tool now. Only a generated path is held to this. */
  isDue?(): boolean;
  /** It is no call of a model's, as with a graph's node, so it never runs at once with another. */
  runsAlone?: boolean;
  /** The agent that it hands the conversation to, if it is the SDK's own handoff. */
  handsTo?: string;
  /** Gives the arguments as `call` takes them. Calls that are made at once are all parsed before any starts. */
  parse?(args: JsonObject): Promise<unknown>;
  /** Does what the framework's loop would do, and throws what the loop would hide. */
  call(args: JsonObject): Promise<unknown>;
}

/** Runs an SDK's own set-up as if it were being imported: it may call its native code, and the globals that it makes stay. */
export type SetUp = <T>(action: () => T) => T;

/** The default export of `frameworks/<name>/run.ts`. */
export interface RunFramework {
  /** Its list of tools grows during a run, as tools build further agents. */
  grows?: boolean;
  /** It reports what a receiving agent is given. */
  hasReceivers?: boolean;
  /** A route arrives within the step that takes it, so one that arrives later is not the package. */
  receivesInStep?: boolean;
  /** It follows a platform's documented rules, and runs none of its code. Reports say so; no verdict depends on it. */
  isSimulated?: boolean;
  /** The key of the session that holds the conversation. No run records a write to it. */
  transcriptKey?: string;
  /** The calls of one reply run one after another. */
  callsInTurn?: boolean;
  /** It gives each conversation a process, or its tools run where a second conversation cannot be started. */
  takesOneCustomer?: boolean;
  /** It gives a tool no way to speak. */
  isMute?: boolean;
  /** For an agent with a `root` and no module. It is called in the parent, and throws `CannotCheck`. */
  locate?(spec: Spec): Located;
  /** Starts the process that runs the tools, once for each child, before the guards are in place. */
  connect?(workerHost: WorkerHost): void;
  /** What the session holds unless the start says otherwise. */
  initial?(): JsonObject;
  /** The modules that the contract names and that are not in the bundle. */
  modules?(): Record<string, Namespace>;
  /** Lets virtual time pass in the process that runs the tools. */
  wait?(ms: number): Promise<void>;
  /** Starts a run, before the agent's modules are evaluated. */
  begin?(context: ToolContext, wantsReceiver: boolean): void;
  /** What the agent gets in place of a package, such as a model's client, which then need not be installed. */
  standIn?(specifier: string): Namespace | undefined;
  /** Lets the framework watch an SDK as the agent imports it. */
  watch?(specifier: string, namespace: Namespace, setUp: SetUp): Namespace;
  /** Whether the entry function has started its agent. It may then fail, as on a reply that no model made. */
  hasStarted?(): boolean;
  /** Finds the tools in what the agent's module exports. */
  tools(exported: unknown, host: Host): LiveTool[] | Promise<LiveTool[]>;
  /** What to write in the contract when it found none, if the exports suggest it. */
  fixForNone?(exported: unknown): string | undefined;
  /** A call under a name that the model is not offered, if the agent has a way to take one. */
  unlisted?(name: string, host: Host): LiveTool | undefined;
}

/** A tool of the `plain` framework. */
export interface PlainTool<Args = Record<string, unknown>> {
  name: string;
  /** A zod or other Standard Schema, which then checks the arguments, or a JSON Schema. */
  parameters?: unknown;
  /** The keys that must be set before the model may call the tool. */
  requires?: readonly string[];
  execute(args: Args, context: ToolContext): unknown;
}
