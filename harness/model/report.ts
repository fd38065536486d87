import type { Route, Site } from './scan.js';

export type Severity = 'error' | 'warning' | 'advice';
export type QuestionStatus = 'answered' | 'open' | 'lost' | 'unknown';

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
  question?: string;
  /** The id of the wording that the finding blocks. */
  wording?: string;
  /** The questions whose own findings explain this one. */
  causedBy?: string[];
}

/** Why something could not be checked. */
export interface CheckError {
  code: string;
  message: string;
  contract?: string;
}

export interface ContractResult {
  id: string;
  file: string;
  journeys: string[];
  questions: { id: string; journey: string; status: QuestionStatus }[];
  wording: { id: string; texts: string[]; blanket: boolean; approved: boolean }[];
  /** The fixtures and approvals that this command wrote or removed. */
  changed: string[];
}

export interface ScanResult {
  tools: { name: string; file: string; line: number; writes: Site[]; reads: Site[] }[];
  routes: Route[];
  unresolved: Site[];
  /** Reads and writes by code that is not a tool. */
  outside: { reads: Site[]; writes: Site[] };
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
}

export interface CheckOptions {
  /** The project's folder. The working directory unless given. */
  cwd?: string;
  /** Contract files, folders or ids. All of `specs/` unless given. */
  contracts?: readonly string[];
  /** Rewrites the fixtures that differ. It never approves wording. */
  update?: boolean;
}
