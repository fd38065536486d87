import type { Declared, DeclaredField, Place, Scan, ScannedTool } from '../../../model/scan.js';

export interface SkillTool extends ScannedTool {
  /** The skills that may be active when it runs. */
  skills: string[];
}

export interface MemoryField extends DeclaredField {
  /** Present if it is one skill's. Other skills read it by `fullName`, unless it is private. */
  owner?: { skill: string; fullName: string; isPrivate: boolean };
}

/** A read or a write that the engine will not allow. */
export interface RefusedSite extends Place {
  key: string;
  access: 'read' | 'write';
  /** `foreign`: the field is another skill's. `locked`: its declaration does not let this skill write it. */
  cause: 'undeclared' | 'private' | 'foreign' | 'locked';
  /** The tool, or else the file. */
  by: string;
  /** The active skills in which it is refused. */
  skills: string[];
  /** The field of that name, if any scope has one. */
  field?: Place & { scope: string };
  /** A spelling that would be allowed. */
  instead?: string;
  /** The engine's documents do not state the rule. */
  isInferred?: true;
  /** The journey that showed it, where the scan could not. */
  journey?: string;
}

/** A field that takes one value, and the writes that may find it set. */
export interface RepeatedWrite {
  key: string;
  /** `by` is a tool, a file or an attribute of the field. */
  first: Place & { by: string };
  again: (Place & { by: string })[];
  /** The first of `again` finds it set whenever it is reached. Otherwise that depends on the conversation. */
  isCertain: boolean;
  /** It stores the value that is there already. */
  isSameValue: boolean;
  /** The engine's version, if the project says whether it has the rule. */
  version?: string;
}

export interface RasaScan extends Scan {
  tools: SkillTool[];
  declared: Omit<Declared, 'fields'> & {
    fields: MemoryField[];
    refused: RefusedSite[];
    repeated: RepeatedWrite[];
    /** The files of code that the engine runs around each tool, and a check does not. */
    hooks: string[];
  };
}
