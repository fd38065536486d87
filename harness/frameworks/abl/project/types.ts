import type { History } from '../../../model/contract.js';
import type { Place } from '../../../model/scan.js';
import type { Node, Written } from './tree.js';

/** One `GATHER` field, at the top of an agent or in a step of its flow. */
export interface Gathered extends Place {
  name: string;
  /** The agent asks for it unless it is given: it is required, has no default, and is not only extracted. */
  isAsked: boolean;
  /** It is `sensitive`, has a `pii_type`, or is an email or a phone number. */
  isSensitive: boolean;
  prompt?: string;
  /** `satisfied_by`. Empty if any source will do. */
  satisfiedBy: string[];
}

/** One way in which an agent's own variable gets a value. */
export interface Source extends Place {
  name: string;
  /** `declared`: it is only in `MEMORY`, where a model may write it. `weak`: only a tool's signature, or the like, has it. */
  grade: 'written' | 'declared' | 'weak';
  /** The raw `INITIAL`, if it is not null. */
  initial?: string;
}

/** One entry of `HANDOFF` or `DELEGATE`. */
export interface Entry extends Place {
  kind: 'handoff' | 'delegate';
  from: string;
  to: Written;
  isRemote: boolean;
  /** Its keys as they are written, for what the fields below do not hold. `RETURN` and `ON_FAILURE` are among them. */
  node: Node;
  when?: Node;
  enabledWhen?: Node;
  priority?: number;
  /** Each name that the target is given, and the caller's variable or path that it comes from. */
  passes: (Written & { source: string })[];
  /** The entries of `set`, with their raw values. */
  sets: (Written & { value: string })[];
  summary?: Written;
  /** `strategy` is absent if the platform does not understand what is written, and falls back to the default. */
  history?: { node: Node; strategy?: History | 'auto' };
  /** The caller waits for the target. */
  returns: boolean;
  /** `MAP` or `RETURNS`: the target's name, and the caller's variable as `value`. */
  maps: (Written & { value: string })[];
}

export interface Agent extends Place {
  name: string;
  isSupervisor: boolean;
  dialect: 'text' | 'yaml';
  /** A section that is written twice is here twice. */
  sections: Node[];
  gathers: Gathered[];
  sources: Source[];
  handoffs: Entry[];
  delegates: Entry[];
  /** Each target of a `HANDOFF` or `DELEGATE` in a flow, a hook or a constraint. */
  jumps: Written[];
}

/** An ABL project. It is plain JSON, and each `file` is relative to the working directory. */
export interface Project {
  /** Absolute. */
  root: string;
  /** From `project.json`, or else the one supervisor, or the one agent. */
  entry?: string;
  agents: Agent[];
  /** What could not be read. The rest of each file was. */
  errors: Written[];
}
