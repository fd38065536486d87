import type { OwnField, Spec } from '../../model/contract.js';
import type { Evidence, SourceEvidence } from '../../model/evidence.js';
import type { LogReader } from '../../model/log.js';
import type { Scan } from '../../model/scan.js';
import type { Sighting } from '../../rules/shared/questions.js';
import type { Rule } from '../../rules/shared/rule.js';
import type { FrameworkScan } from '../../scan/js/framework.js';

export interface ProjectScanner<S extends Scan = Scan> {
  at(root: string, cwd: string): S;
  /** The project that a contract was completed from. */
  of(spec: Spec, cwd: string): S;
}

/** An agent that is a folder in a language of its own, and not a module. Its parsers are loaded only when needed. */
interface Project<S extends Scan> {
  /** The root of each project in or under a folder. */
  find(folder: string): Promise<string[]>;
  /** The root of the project that holds a file, if it is a file of this language. */
  rootOf?(file: string, cwd: string): Promise<string | undefined>;
  scanner(): Promise<{ default: ProjectScanner<S> }>;
  /** Fills in what a contract leaves to the project, and adds to `mistakes` what does not fit it. */
  complete(spec: Spec, cwd: string, mistakes: string[]): Promise<Spec>;
  /** Its source alone says what its routes do, so a contract with no journeys still checks something. */
  needsNoJourney?: true;
}

/** A package whose code a run drives. */
interface Sdk {
  name: string;
  /** The minor versions that the tests run on, such as `1.9`. A report names any other. */
  tested: readonly string[];
  /** The first version that a run can drive. An earlier one is refused. */
  least?: string;
}

/** All that the core knows of a framework. What runs its tools is `run.ts` beside it, which only the child loads. */
export interface Framework<S extends Scan = Scan> {
  /** As a contract names it, and as its folder is named. */
  name: string;
  /** A run may load the first of these by itself. The others count only if the agent imports them. */
  sdks?: readonly Sdk[];
  /** The contract fields that it takes and others do not. */
  fields?: readonly OwnField[];
  /** Facts that the SDK itself makes and that no desk needs, as in a contract's `internal`. */
  internal?: Record<string, string>;
  /** The environment variables that keep its SDK from reporting to its vendor. */
  telemetryOff?: Record<string, string>;
  /** How its TypeScript or JavaScript defines tools and hands them the session. */
  source?: FrameworkScan;
  project?: Project<S>;
  logs?: readonly LogReader[];
  /** The rules that only it can raise. They are run only on its own scans. */
  rules?: readonly Rule<string, S>[];
  /** Follows each fix that has code speak, where the SDK's way to do that can fail. */
  howToSpeak?: string;
  /** The tools of its own that a journey may call, and that its runs serve as `unlisted`. */
  ownTools?: readonly string[];
  /** Why the agent lacks a tool that its source defines, as a sentence. */
  explainMissing?(tool: string, spec: Spec): string | undefined;
  /** Why a journey may not set this key, in the framework's terms. It ends the sentence `a step sets "key"`. */
  explainSet?(key: string, spec: Spec): string;
  /** Why a fact stopped, where the framework knows more than that it did. */
  explainLoss?(evidence: Evidence<S>, sighting: Sighting): [cause: string, fix: string] | undefined;
  /** Whether a real session gets this fact as a `set` step gives it. */
  isSetInProduction?(evidence: Evidence<S>, fact: string): boolean;
  /** The keys whose reads its own rules report. */
  reportedReads?(evidence: SourceEvidence<S>): string[];
}
