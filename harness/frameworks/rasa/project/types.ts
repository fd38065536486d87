import type { Json, JsonObject } from '../../../model/json.js';
import type { Place } from '../../../model/scan.js';

export const PROJECT = 'project';

/** The engine's own tool, with which the model ends the active skill. */
export const COMPLETE = 'complete';

/** One entry of a `memory.yml`. */
export interface Field extends Place {
  /** `project`, or the id of the skill that declares it. */
  scope: string;
  name: string;
  /** What reports, fixtures and the session call it: its name, or `scope.name` if another scope has that name too. */
  fact: string;
  isPrivate: boolean;
  /** As written: `type`, `enum_values`, `initial_value`, `llm_settable`, `seed`, `mutable` and so on. */
  attributes: JsonObject;
}

/** A text with its place, such as a condition, a key or a name. */
export interface Written extends Place {
  text: string;
}

/** One entry of `tool_constraints`. */
export interface Constraint extends Place {
  tool: string;
  requires?: Written;
  /** Present if it is enabled. The names are those of responses. */
  confirmation?: { ask?: Written; denial?: Written };
  onSuccess?: Written;
  onFailure?: Written;
}

/** One step of an ordered block. */
export interface BlockStep extends Place {
  block: string;
  tool?: Written;
  /** The entries of `set_memory`. */
  sets: (Written & { value: Json })[];
  collect?: Written;
  /** The response that `action`, `utter` or `utterance` names. */
  response?: Written;
  /** It has a `next`, so the following step may not be the one that runs. */
  jumps: boolean;
}

export interface Skill extends Place {
  id: string;
  isDisabled: boolean;
  /** What must hold before the skill can be reached. */
  requires?: Written;
  /** When its work is done, if a condition alone says so. */
  completeWhen?: Written;
  /** The skills that it runs and waits for. */
  calls: string[];
  /** The skills that it jumps to for good. */
  links: string[];
  importTools: Written[];
  /** The absolute paths of its own Python files. */
  toolFiles: string[];
  constraints: Constraint[];
  steps: BlockStep[];
  /** The entries of `utter`. One with no `when` is sent as the skill starts. */
  utterances: { response: Written; when?: Written }[];
  /** Each `session.scope.name` or `memory.scope.name` in its file, as `scope.name`. */
  mentions: Written[];
}

export interface Variant extends Written {
  condition?: Written;
  isRephrased: boolean;
  /** The keys that its buttons set, as `scope.name`. */
  sets: Written[];
}

export interface Response extends Place {
  name: string;
  /** The skill whose file holds it. Any skill may use it. */
  skill?: string;
  variants: Variant[];
}

/** A Mantle project, but for its Python. It is plain JSON, and each `file` is relative to the working directory. */
export interface Project {
  /** Absolute. */
  root: string;
  /** The version of `rasa-pro` that it pins, or the least that it allows. */
  pin?: string;
  /** Whether a project field can be written only once. Absent if the pin does not say. */
  isWriteOnce?: boolean;
  fields: Field[];
  skills: Skill[];
  /** The absolute paths of the Python files in `tools/`, which a skill must import to use. */
  sharedToolFiles: string[];
  /** The tools that are defined in a folder under a `tools/`, where the engine does not look. */
  nestedTools: Written[];
  /** What a condition reads as `agent.path`. A setting that is left to its default is absent, unless that is known. */
  settings: JsonObject;
  responses: Response[];
  /** In seconds. */
  toolTimeout: number;
  /** Some channel has speech. */
  isVoice: boolean;
  hookFiles: string[];
}
