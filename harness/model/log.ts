import type { Json } from './json.js';

/** One thing that happened in a saved conversation. */
export type LogEvent =
  | { kind: 'customer'; text: string }
  | {
      kind: 'agent';
      text: string;
      /** Who wrote the text. `tool` is any code: a tool, or a fixed response. Absent if the log gives no sign. */
      author?: 'tool' | 'model';
      /** The log does not state the author, which was read from its order or its metadata. */
      inferred?: true;
    }
  | { kind: 'result'; tool: string; result: Json };

/** A saved conversation, in whichever format it was written. */
export interface Conversation {
  /** Its own id, if the log has one. */
  id?: string;
  /** Relative to the working directory. */
  file: string;
  /** Where it starts, in a file that holds several. */
  line?: number;
  format: string;
  events: LogEvent[];
}
