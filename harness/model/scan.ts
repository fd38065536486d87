/** A position in the user's source. `file` is relative to the working directory, with forward slashes. */
export interface Place {
  file: string;
  line: number;
}

/** One read or write of the session. */
export interface Site extends Place {
  /** The dotted path under the state's root, or `null` when the source does not say which key it is. */
  key: string | null;
  /** With a `null` key: the part that is fixed, such as `refund_` in `refund_${id}`. */
  prefix?: string;
  /** The write only removes the value: `delete`, or an assignment of `undefined` or `null`. */
  clears?: true;
}

/** A tool, a handoff callback or a graph node. */
export interface ScannedTool extends Place {
  name: string;
  writes: Site[];
  reads: Site[];
  /** Keys that must be set before the model may call the tool. */
  gates: Site[];
  /** Absent for an ordinary tool. A lifecycle hook is listed only if it writes. */
  kind?: 'handoff' | 'node' | 'hook';
  /** Other names for it: its key in a map of tools, or the name of the transfer that runs a handoff callback. */
  aliases?: string[];
  /** Writes that the SDK silently discards, such as an assignment to a LangGraph snapshot. Absent if there are none. */
  discarded?: Site[];
}

export interface Route extends Place {
  from: string;
  to: string;
}

/** What the source could do to the session. */
export interface Scan {
  tools: ScannedTool[];
  routes: Route[];
  /** Every read and write whose key is `null`, and each place where the session is handed to code that was not read. */
  unresolved: Site[];
  /** What code outside any tool does: instruction callbacks, hooks, and the values a session starts with. */
  outside: { reads: Site[]; writes: Site[]; seeds: Site[] };
  /** Places where the session itself is handed to code that was not read, which may write any key. */
  escapes: Place[];
}
