import type { Spec } from '../model/contract.js';
import type { Json } from '../model/json.js';
import type { RunRequest } from '../model/run.js';
import type { Place } from '../model/scan.js';

/** The child's own pipe, so that nothing a tool prints can be taken for an answer. */
export const PIPE = 3;
/** The file, in the scratch folder, where the child notes the number of the order and the step before it takes it. */
export const PROGRESS = 'progress';
/** In that file, the prefix of a note which says that the tools' own process ended, and why. */
export const ENDED = 'ended:';
/** The folder, in the scratch folder, where the child leaves what is to be kept for later checks. */
export const CACHE = 'cache';

/** A package that the agent imports. It is loaded once, and is not part of the bundle. */
export interface External {
  specifier: string;
  /** Absent if it is not installed. */
  path?: string;
  /** Imported by a statement, and so needed before the bundle runs. */
  eager: boolean;
  /** The agent gets a stand-in for it. */
  standsIn?: boolean;
  /** A database's engine gives it to the agent. */
  isSupplied?: boolean;
}

/** A condition in the agent's source, and how it is taken if it rests on a stand-in. */
export interface Condition extends Place {
  text: string;
  /** For a whole `if`, this is the outcome that passes over work. */
  guess: boolean;
}

/** How a run comes to a handler. */
export interface Way {
  /** How many functions and classes lead to it, with the one that is called for each step. */
  depth: number;
  /** A function is itself the handler. The others are branches, on a tool's name or on a flag. */
  kind: 'function' | 'branch' | 'flag';
  isRoute: boolean;
  /** It names something that holds the call's arguments. */
  readsArguments: boolean;
}

/** The agent's own modules as the body of one async function, whose parameter is `__deskcheck`. */
export interface Bundle {
  code: string;
  map: string;
  externals: External[];
  /** The absolute paths of the modules in it. */
  files: string[];
  /** The packages that the bundle's entry imports, which an outlet's function may be in. */
  tappedPackages: string[];
  /** Both are empty unless the contract has stand-ins. */
  conditions: Record<string, Condition>;
  ways: Record<string, Way>;
}

/** The first line that the child reads. */
export interface Setup {
  spec: Spec;
  bundle: Bundle;
  /** The URL of the framework's run entry. */
  framework: string;
  scratch: string;
  /** The folder of what earlier checks kept. */
  cache?: string;
}

/** Each later line. The child answers each with one line, in order. */
export type Order =
  | { kind: 'describe'; request: RunRequest }
  | { kind: 'run'; request: RunRequest }
  | { kind: 'render'; request: RunRequest; package: Json };
