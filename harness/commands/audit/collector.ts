import type { Audit } from '../../model/audit.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { Conversation } from '../../model/log.js';
import type { CheckError } from '../../model/report.js';

/** Measures one part of an audit. The inputs are streamed, so it keeps only what it will report. */
export interface Collector {
  conversation?(conversation: Conversation): void;
  /** Is offered each JSON record that is no conversation, and says whether it could use it. */
  record?(record: Json, place: { file: string; line?: number }): boolean;
  /** Whether a record that holds a conversation is also one for `record`, as a package with a transcript is. */
  wants?(record: JsonObject): boolean;
  /** Reads a .csv or .tsv file. `file` is its name in reports. A `CannotCheck` does not stop the other files. */
  sheet?(path: string, file: string): void;
  /** Adds its part to the audit, if it measured anything, and adds to `errors` what it could not check. */
  finish(audit: Audit, errors: CheckError[]): void;
}
