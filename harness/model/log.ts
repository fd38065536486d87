import type { Json, JsonObject } from './json.js';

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
  | {
      kind: 'result';
      tool: string;
      args?: Json;
      result: Json;
      /** The log marks the call as failed, whatever its result says. */
      isError?: true;
    };

/** Where a record is: the line on which it or its list starts, and its position in that list, from 1. */
export interface Spot {
  line: number;
  item?: number;
  /** Given where a conversation may be spread over several files. */
  file?: string;
}

/** Something in a conversation that was not read. */
export interface Unread extends Spot {
  /** What is wrong with it, in words that are never the log's own. Absent if no reader knows it at all. */
  cause?: string;
  /** For what no reader knows: its role or type, as `logTerm` gives it. */
  term?: string;
}

/** A saved conversation, in whichever format it was written. */
export interface Conversation {
  /** Its own id, if the log has one. */
  id?: string;
  /** Relative to the working directory. */
  file: string;
  /** Where it starts, in a file that holds several. */
  line?: number;
  format: string;
  /** A customer's message that starts with `/` is a command and no turn, so it is left out. */
  events: LogEvent[];
  /** What the log shows of the session, which is read only to keep secrets out of reports. */
  memory?: { key: string; value: Json }[];
  /** The calls after the last result, as when a transfer ends the log. */
  unanswered?: { tool: string; args?: Json }[];
  /** What `events` lacks, because it could not be read. */
  unread?: Unread[];
}

/** What a reader makes of a saved message. Calls and results are joined when the conversation is whole. */
export type LogEntry =
  | Extract<LogEvent, { kind: 'customer' }>
  | (Extract<LogEvent, { kind: 'agent' }> & {
      /** Whether it bears the timings or usage that this format puts on what a model wrote. */
      stamped?: boolean;
    })
  | { kind: 'call'; id?: string; tool: string; args?: Json }
  | { kind: 'result'; id?: string; tool?: string; args?: Json; result: Json; isError?: true; spot?: Spot }
  | { kind: 'unread'; cause?: string; term?: string; spot?: Spot }
  | { kind: 'memory'; key: string; value: Json };

/** A conversation as a platform had it at one moment. It may be saved many times, and the fullest copy counts. */
export interface Copy {
  kind: 'copy';
  id?: string;
  /** Absent if the record only mentions the conversation. */
  entries?: LogEntry[];
  /** Why it is not the whole conversation. This is reported if there is no better copy. */
  lacks?: string;
}

/** A part of a trace: the call of a model or a tool, an agent's whole turn, or any other step. */
export interface Span {
  kind: 'model' | 'tool' | 'turn' | 'step';
  /** The conversation's id. One span of a trace may give it for all. */
  id?: string;
  trace: string;
  span?: string;
  parent?: string;
  /** In milliseconds. */
  start: number;
  end: number;
  /** The messages that it was given, which may repeat those of earlier spans. */
  input?: LogEntry[];
  /** Of a step: its result, which counts only if the model had called a tool of that name. */
  output?: LogEntry[];
  /** What was not recorded. This is reported unless another span makes up for it. */
  lacks?: string;
}

/** What a platform's record holds of a conversation, whose other pieces may be in any file. */
export type Piece = Copy | Span;

/** Reads a list of messages: all with one reader, or each with the reader that knows it. */
export type ReadMessages = (messages: Json[], reader?: Pick<LogReader, 'read'>) => LogEntry[];

/** Reads one format, a message at a time. */
export interface LogReader {
  format: string;
  /** The lowest is asked first. Where two formats share a shape, that must be the one which can tell its own. */
  rank: number;
  /**
   * Whether a message or event has a shape of this format. The first reader that says so reads it. What no reader
   * recognises is reported, so this must include the format's kinds that say nothing to the customer.
   */
  recognises(item: JsonObject): boolean;
  /** Adds an `unread` entry if it cannot make out who spoke, what was said, or what a tool returned. */
  read(item: JsonObject, entries: LogEntry[]): void;
  /** The pieces in a record that is no message, if it is one of this format's. Nothing else is then sought in it. */
  piecesIn?(record: JsonObject, read: ReadMessages): Piece[] | undefined;
  /** Works out what only the whole conversation shows. */
  settle?(entries: LogEntry[]): LogEntry[];
}
